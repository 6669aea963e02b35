"""What the user asked of a reading, and what it found."""

from dataclasses import dataclass, field

from croupier.lab.spins.series import Bytes
from croupier.rules.wheel import Wheel


@dataclass(frozen=True)
class Options:
    column: str | None
    sheet: str | None
    table: str | None
    wheel: Wheel | None
    newest_first: bool | None
    skip_invalid: bool


@dataclass
class Found:
    """Each step adds what the user should be told."""

    codes: Bytes
    where: list[str]
    """Where the spins were and how they were taken, in phrases such as `column "Number"`."""
    warnings: list[str] = field(default_factory=list)
