"""Turns a system's Python into source that Numba can compile, or says why it cannot."""
