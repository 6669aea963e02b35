"""Turns a system into machine code: the translator, the Numba kernels and the map of the memory that they share."""
