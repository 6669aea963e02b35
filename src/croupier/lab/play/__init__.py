"""One session of a system at a house, in plain Python. Sampling, solving and replay all answer to this."""
