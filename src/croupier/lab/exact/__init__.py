"""The whole distribution of outcomes, with no sampling."""

from croupier.lab.exact.solving import exact_over_time, solve

__all__ = ["exact_over_time", "solve"]
