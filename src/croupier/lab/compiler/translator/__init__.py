"""Rewrites a system's methods in the kernels' language. Start with the docstring of `translation.py`."""
