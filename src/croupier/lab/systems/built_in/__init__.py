"""The built-in systems. Each file is in the format that users write, and can be copied as a start."""
