"""Step 3: taking the spins from all the rows, oldest first."""
