"""Many sessions on a fair wheel, quickly."""
