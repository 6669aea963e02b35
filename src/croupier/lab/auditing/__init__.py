"""Testing recorded spins for bias."""

from croupier.lab.auditing.result import Audit, audit

__all__ = ["Audit", "audit"]
