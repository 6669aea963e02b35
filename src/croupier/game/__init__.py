"""A room and its tables, as two pure functions: `decide`, which may refuse, and `evolve`, which cannot."""
