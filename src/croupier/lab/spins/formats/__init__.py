"""Step 1: from a file, in any format, to rows of cells."""
