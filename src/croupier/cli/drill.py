def drill() -> None:
    """Print a dealer's worksheet."""
