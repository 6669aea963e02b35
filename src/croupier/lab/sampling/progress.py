"""Shows the progress of a long run, on standard error."""

import sys
import time
from typing import TYPE_CHECKING

from croupier.remark import Remark

if TYPE_CHECKING:
    from rich import progress

_FIRST_WORD, _LOG_SECONDS = 2.0, 10.0
# The bar watches the run for this long before it is shown, so that it can estimate the time that is left.
_WARM_UP = 0.25


class Progress:
    """A progress bar, which appears after two seconds. A log file gets a line every ten seconds instead."""

    def __init__(self) -> None:
        self._bar: progress.Progress | None = None
        self._started, self._due = time.perf_counter(), _FIRST_WORD

    def show(self, done: int, sessions: int) -> None:
        seconds = time.perf_counter() - self._started
        if seconds < _FIRST_WORD - _WARM_UP:
            return
        bar = self._bar = self._bar or _new_bar(sessions)
        bar.update(bar.task_ids[0], completed=done)
        if seconds < self._due:
            return
        self._due = seconds + _LOG_SECONDS
        if bar.console.is_interactive:
            bar.start()
        else:
            bar.console.print(bar.get_renderable())

    def close(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()


def _new_bar(sessions: int) -> "progress.Progress":
    # Most runs end before they show a bar, and so need not load Rich.
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn(Remark("progress.played", done="{task.completed:,}", wanted="{task.total:,}")),
        progress.BarColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn(Remark("progress.ctrl_c")),
        console=Console(stderr=True, force_jupyter=False, force_terminal="ipykernel" in sys.modules or None),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=sessions)
    return bar
