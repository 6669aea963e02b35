"""Step 2: judging from the first rows where the spins are."""
