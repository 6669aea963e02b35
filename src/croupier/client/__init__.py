"""Plays at a server's table from Python, as a guest. docs/api.md opens with an example.

The client is synchronous and is meant for one thread. It needs none of the lab's libraries.
"""

from croupier.client.seat import Result, Seat, join

__all__ = ["Result", "Seat", "join"]
