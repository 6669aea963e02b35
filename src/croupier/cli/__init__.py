"""The `croupier` command. Each module is one thin command, and imports what is slow only when it runs."""

from croupier.cli.app import main

__all__ = ["main"]
