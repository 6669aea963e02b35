"""`croupier systems`: the built-in betting systems, and each one's file."""

from typing import Annotated

import typer

from croupier.cli.options import JsonOption
from croupier.cli.output import print_json
from croupier.lab.systems.loading import built_in, built_ins
from croupier.rules.refusal import Refusal


def systems(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Print this one's file, to start your own from.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the built-in betting systems, or print the file of one.

    \b
    Examples:
      croupier systems
      croupier systems two-dozens > mine.toml
    """
    if name is not None:
        found = built_in(name)
        if as_json:
            print_json(found._asdict())
        elif not found.text:
            raise Refusal("no_system_file", system=found.name)
        else:
            print(found.text, end="")
        return
    every = built_ins()
    if as_json:
        print_json(
            {"systems": [{key: value for key, value in each._asdict().items() if key != "text"} for each in every]}
        )
        return
    width = max(len(each.name) for each in every)
    for each in every:
        suffix = {"steps": ".toml", "solved": ""}.get(each.kind, ".py")
        print(f"{each.name:{width}}  {suffix:5}  {each.summary}")
