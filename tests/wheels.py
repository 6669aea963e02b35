"""The wheels, by name."""

from croupier.rules.wheel import wheel_named, wheels

WHEELS = list(wheels().values())
SINGLE_ZERO, DOUBLE_ZERO, TRIPLE_ZERO, NO_ZERO = (
    wheel_named(f"{n}-zero") for n in ("single", "double", "triple", "no")
)
