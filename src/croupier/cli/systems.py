def systems() -> None:
    """List the built-in systems."""
