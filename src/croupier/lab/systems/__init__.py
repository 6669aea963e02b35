"""What a betting system is, how one is read from a file, and the ten that come with Croupier."""
