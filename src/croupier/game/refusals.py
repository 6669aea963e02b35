"""Refusals that a server answers with a status of their own."""

from croupier.rules.refusal import Refusal


class Forbidden(Refusal):
    """The sender may not do that."""


class Unknown(Refusal):
    """There is no such thing."""


def host_only() -> Forbidden:
    return Forbidden("host_only")


def evening_ended() -> Refusal:
    return Refusal("evening_ended")
