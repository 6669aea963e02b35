"""Lists what is public, one fact a line.

`python -m tests.surface.describing` adds new facts to the snapshot. It never drops one, since each is a promise.
"""

import contextlib
import enum
import inspect
import io
import json
import re
import shlex
import tempfile
import typing
from pathlib import Path

import typer

import croupier
import croupier.client
import croupier.lab
from croupier.cli.app import build, run
from croupier.server.api.openapi import describe
from tests.serving import Server
from tests.surface.refusals import SOURCE, refusals

SNAPSHOT = Path(__file__).with_name("public.txt")
REPORTS = [
    "houses",
    "houses monte-carlo",
    "settle '10 on red' --spins 0,1 --on-zero prison",
    "odds",
    "odds '10 on red'",
    "simulate flat --spins 5 --sessions 100 --seed 1 --trace",
    "simulate flat martingale --spins 2 --exact",
    "simulate two-dozens --spins 2 --exact --trace",
    "systems",
    "systems flat",
    "replay flat {spins} --trace",
    "replay flat {spins} --repeat",
    "audit {spins}",
    "drill pictures --count 1 --seed 1",
    "rooms --db {db}",
    "rooms --db {db} --host-link {room}",
    "verify {record}",
    "restore {copy} --db {db} --replace",
    "rooms --db {db} --delete {room}",
]


def facts(folder):
    return sorted({*python_names(), *options(), *json_keys(folder), *api(), *codes(), *variables()})


def python_names():
    public = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (croupier, croupier.client, croupier.lab)
        for name in module.__all__
    }
    waiting, seen = list(public.items()), set(public.values())
    for name, value in waiting:
        yield from described(name, value)
        members = dict(members_of(value)) if inspect.isclass(value) else {}
        for key, member in members.items():
            yield from described(f"{name}.{key}", member)
        # A class that is not exported is still public where something public hands it out.
        for kind in {kind for each in (value, *items_of(value), *members.values()) for kind in handed_out(each)} - seen:
            seen.add(kind)
            waiting.append((f"<{kind.__name__}>", kind))


def members_of(kind):
    if issubclass(kind, enum.Enum):
        # The docs give these out as plain strings.
        yield from ((member.value, None) for member in kind)
        return
    for base in reversed(kind.__mro__):
        if is_ours(base):
            members = {key: getattr(base, key) for key in vars(base)} | inspect.get_annotations(base)
            yield from ((key, member) for key, member in members.items() if not key.startswith("_"))


def items_of(kind):
    """What a sequence holds."""
    return [item for base in getattr(kind, "__orig_bases__", ()) for item in typing.get_args(base)]


def handed_out(member):
    member = getattr(member, "fget", None) or getattr(member, "func", member)
    if is_function(member):
        member = getattr(member, "__annotations__", {}).get("return")
    if inspect.isclass(member) and is_ours(member):
        yield member
    for argument in typing.get_args(member):
        yield from handed_out(argument)


def is_function(member):
    return inspect.isroutine(member) and callable(member)


def is_ours(kind):
    return kind.__module__.startswith("croupier.")


def described(name, value):
    """A fact for each way of passing each argument, so that a new option adds facts and changes none."""
    yield f"python {name}"
    arguments = inspect.signature(value).parameters.values() if is_function(value) else ()
    for place, each in enumerate(each for each in arguments if each.name != "self"):
        default = "" if each.default is each.empty else f" = {each.default!r}"
        if typing.get_origin(each.annotation) is typing.Unpack:
            yield from (f"python {name}({keyword})" for keyword in typing.get_args(each.annotation)[0].__annotations__)
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD, each.VAR_POSITIONAL):
            yield f"python {name}({place}: {each.name}{default})"
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield f"python {name}({each.name}{default})"


def options():
    group = typer.main.get_command(build())
    for name, command in {"croupier": group, **group.commands}.items():
        yield f"command {name}"
        for parameter in command.params:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"command {name} {flag}" + f" = {parameter.default}" * bool(parameter.default)


def variables():
    for path in SOURCE.rglob("*.py"):
        yield from (f"variable {name}" for name in re.findall(r'"(CROUPIER_\w+)"', path.read_text("utf-8")))


def codes():
    for code, details in refusals():
        yield f"refusal {code}"
        yield from (f"refusal {code} {detail}" for detail in details)


def json_keys(folder):
    places = {name: folder / name for name in ("spins", "db", "copy", "record")}
    places["spins"].write_text("17 32 4 0 21 19 8 11 26 3 14 35 7 2 20 9")
    with Server(places["db"]) as server:
        room = server.open_room()
        room.bet(room.join()[1], "1 on red")
        room.do("close")
        room.do("result", pocket="1")
        places["record"].write_bytes(room.get("/record").content)
    with contextlib.redirect_stdout(io.StringIO()):
        run(["backup", str(places["copy"]), "--db", str(places["db"])])
    for report in REPORTS:
        arguments = [argument.format(room=room.id, **places) for argument in shlex.split(report)]
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            assert run([*arguments, "--json"]) == 0, report
        yield from (f"json {arguments[0]} {path}" for path in paths(json.loads(printed.getvalue())))


def paths(value, above=""):
    if isinstance(value, list):
        for each in value:
            yield from paths(each, f"{above}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            # Pockets and amounts are data, not names.
            path = f"{above}.{'*' if re.fullmatch(r'[0-9.]+', key) else key}"
            yield path
            yield from paths(each, path)


def api():
    description = describe()
    yield from (f"route WS {path}" for path in re.findall(r"WebSocket at `(\S+)`", description["info"]["description"]))
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield route
            queries = (each for each in operation.get("parameters", ()) if each["in"] == "query")
            yield from (f"{route} {each['name']}{'?' * (not each['required'])}" for each in queries)
    for name, schema in description["components"]["schemas"].items():
        yield from (f"message {name} = {value}" for value in schema.get("enum", ()))
        for key, shape in schema.get("properties", {}).items():
            field = f"message {name}.{key}{'?' * (key not in schema.get('required', ()))}"
            values = [value for each in (shape, *shape.get("anyOf", ())) for value in each.get("enum", ())]
            values += [shape["const"]] if "const" in shape else []
            yield from [f"{field} = {value}" for value in values] or [field]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        every = {*SNAPSHOT.read_text(encoding="utf-8").splitlines(), *facts(Path(scratch))}
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in sorted(every)), encoding="utf-8")
