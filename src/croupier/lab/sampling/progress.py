"""Shows the progress of a long run, on standard error."""

import sys
import time

from rich import progress
from rich.console import Console

from croupier.remark import Remark

_FIRST_WORD, _LOG_SECONDS = 2.0, 10.0


class Progress:
    """A progress bar, which appears after two seconds. A log file gets a line every ten seconds instead."""

    def __init__(self, sessions: int) -> None:
        console = Console(stderr=True, force_jupyter=False, force_terminal="ipykernel" in sys.modules or None)
        self._bar = progress.Progress(
            progress.TextColumn(Remark("progress.played", done="{task.completed:,}", wanted="{task.total:,}")),
            progress.BarColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn(Remark("progress.ctrl_c")),
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task, self._due = self._bar.add_task("", total=sessions), _FIRST_WORD
        self._started = time.perf_counter()

    def show(self, done: int, _sessions: int) -> None:
        seconds = time.perf_counter() - self._started
        self._bar.update(self._task, completed=done)
        if seconds < self._due:
            return
        self._due = seconds + _LOG_SECONDS
        if self._bar.console.is_interactive:
            self._bar.start()
        else:
            self._bar.console.print(self._bar.get_renderable())

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
