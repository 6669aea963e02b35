"""Recorded spins. `reader.py` tells the way of a file through this package."""
