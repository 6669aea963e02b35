"""Testing recorded spins for bias."""
