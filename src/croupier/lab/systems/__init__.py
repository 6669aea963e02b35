"""What a betting system is, how one is read from a file, and those that come with Croupier."""
