"""Gathers the commands, and turns every kind of bad input into one plain message and exit status 2."""

import errno
import gc
import importlib
import io
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from croupier.rules.refusal import Refusal
from croupier.text import inert

# Each command is a module of this package, with a function of the same name.
_GROUPS = {
    "Playing and dealing": ("serve", "drill"),
    "Bets and houses": ("houses", "settle", "odds"),
    "Systems and wheels": ("systems", "simulate", "replay", "audit"),
    "Rooms and their records": ("rooms", "export", "verify", "backup", "restore"),
}
COMMANDS = tuple(name for names in _GROUPS.values() for name in names)
# A command ends quietly when its reader has left, as `head` does, with the status that a shell gives for SIGPIPE.
_READER_LEFT = 141


class _Grouped(TyperGroup):
    """Lists the commands under headings."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), self.commands[name].get_short_help_str(70)) for name in names])


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"croupier {version('croupier')}")
        raise typer.Exit


def _croupier(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Roulette as real casinos deal it, for play money.

    \b
    Examples:
      croupier serve
      croupier settle "20 on 17; 100 on black" --spins 17
    """


def build(names: Sequence[str] = COMMANDS, *, negative_slip: bool = False) -> typer.Typer:
    app = typer.Typer(cls=_Grouped, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_croupier)
    for name in names:
        command = getattr(importlib.import_module(f"croupier.cli.{name}"), name)
        app.command(name, context_settings={"ignore_unknown_options": negative_slip})(command)
    return app


def _plain(message: str) -> str:
    """Typer passes on its validator's wording, which is meant for programmers."""
    message = re.sub(
        r"Input should be a valid integer.*", "Write a whole number, in digits only.", message.replace("\n\t", " ")
    )
    if message.startswith("Got unexpected extra argument"):
        return f'{message}. Put quotes around anything that has a space in it, as in "10 on red".'
    return message.replace(": Value error, ", ": ", 1)


def _system_failed(error: OSError) -> int:
    # Windows reports a closed pipe as an invalid argument. For a file with a bad name, it gives the name too.
    closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    if isinstance(error, BrokenPipeError) or closed_on_windows:
        return _READER_LEFT
    what = f"{error.filename} cannot be used" if error.filename else "The output cannot be written"
    with suppress(OSError):
        print(inert(f"{what}: {error.strerror or error}."), file=sys.stderr)
    return 2


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    # Only the command that is asked for is loaded.
    names = [arguments[0]] if arguments and arguments[0] in COMMANDS else COMMANDS
    # "-5 on red" should be refused as a slip, not as an unknown option.
    app = build(names, negative_slip=any(re.match(r"-\W*[0-9].* on ", argument) for argument in arguments))
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "Standard output is closed")
        status = app(list(arguments) or ["--help"], prog_name="croupier", standalone_mode=False)
        sys.stdout.flush()
    except OSError as error:
        return _system_failed(error)
    except SystemExit as leaving:
        # Typer and Rich answer a broken pipe with status 1, which from `verify` means that a record does not hold.
        if not isinstance(leaving.__context__, OSError):
            raise
        return _system_failed(leaving.__context__)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except typer.TyperException as error:
        print(inert(_plain(error.format_message())), file=sys.stderr)
        return 2
    return status if isinstance(status, int) else 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a file or a pipe in a legacy code page, which lacks a minus sign and most names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    # Loading Numba makes a great many objects that all stay, so searching them for garbage, then or at exit, is waste.
    gc.set_threshold(50_000)
    status = run(sys.argv[1:])
    gc.freeze()
    # Python would try a failed write again on leaving, and complain.
    with suppress(OSError, AttributeError):
        sys.stdout.close()
    sys.exit(status)
