"""One module a drill. Each has `question(house, level, rng)`."""
