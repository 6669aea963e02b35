"""Word of a long run, on standard error."""

import sys

_FIRST_WORD = 2.0


class Progress:
    """A terminal or a notebook has one line rewritten. A log gets a new line, and less often."""

    def __init__(self, sessions: int) -> None:
        self._sessions, self._due, self._shown = sessions, _FIRST_WORD, ""
        self._rewrites = sys.stderr.isatty() or "ipykernel" in sys.modules

    def show(self, done: int, seconds: float) -> None:
        if seconds < self._due:
            return
        self._due = seconds + (0.25 if self._rewrites else 10)
        left = seconds * (self._sessions - done) / done
        wait = f"{left:.0f} s" if left < 100 else f"{left / 60:,.0f} min"
        line = f"Played {done:,} of {self._sessions:,} sessions, about {wait} to go. Ctrl-C stops and reports."
        if self._rewrites:
            self._shown = line = line.ljust(len(self._shown))
        print(line, end="\r" if self._rewrites else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print(" " * len(self._shown), end="\r", file=sys.stderr, flush=True)
