"""The whole distribution of outcomes, with no sampling."""
