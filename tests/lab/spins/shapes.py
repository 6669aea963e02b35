"""The shapes in which people keep spins. Each writer takes pockets, oldest first, and gives a file's text."""

import io
import json
import random
from datetime import datetime, timedelta

import pytest

from croupier.lab import read_spins
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import colour
from tests.wheels import SINGLE_ZERO

EVENING = datetime(2025, 3, 14, 22, 30)


def spun(count, seed=0, wheel=SINGLE_ZERO):
    return random.Random(seed).choices(wheel.pockets, k=count)


def read(content, **options):
    return read_spins(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def refusal(content, **options):
    with pytest.raises(Refusal) as refused:
        read(content, **options)
    return refused.value


def when(index):
    return EVENING + timedelta(seconds=97 * index)


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def table(header, row, separator=",", *, newest_first=False):
    """A writer that makes each row from the spin's index and pocket."""

    def write(pockets):
        rows = [row(index, pocket) for index, pocket in enumerate(pockets)]
        return header + "\n" * bool(header) + lines(rows[::-1] if newest_first else rows, separator)

    return write


def wrapped(pockets, width):
    return [pockets[at : at + width] for at in range(0, len(pockets), width)]


def ragged(pockets):
    lengths, rest = random.Random(len(pockets)), list(pockets)
    while rest:
        length = lengths.randint(3, 14)
        yield rest[:length]
        del rest[:length]


def card_row(_index, pocket):
    return [pocket if colour(pocket) == side else "" for side in ("black", "green", "red")]


def flags(pocket):
    return [int(colour(pocket) == side) for side in ("red", "black", "green")]


def dozen(pocket):
    return (int(pocket) + 11) // 12


def as_json(pocket):
    return pocket if pocket[:2] == "00" else int(pocket)


def objects(pockets):
    return [
        {"id": 9000 + at, "number": as_json(pocket), "color": colour(pocket), "time": when(at).isoformat() + "Z"}
        for at, pocket in enumerate(pockets)
    ]


def shuffled(items):
    return random.Random(1).sample(items, len(items))


LISTS = {
    "one a line": lambda pockets: "\n".join(pockets),
    "under a header": lambda pockets: "\n".join(["Number", *pockets]),
    "under an unknown header": lambda pockets: "\n".join(["timeseries", *pockets]),
    "under a title": lambda pockets: "\n".join(["Table 3, 14 March 2025", "", *pockets]),
    "with blank lines": lambda pockets: "\n\n".join(pockets) + "\n\n\n",
    "with comments": lambda pockets: "\n".join(["# table 3", *pockets, "# went home at 2"]),
    "right-aligned": lambda pockets: "\n".join(pocket.rjust(4) for pocket in pockets),
    "quoted": lambda pockets: "\n".join(f'"{pocket}"' for pocket in pockets),
    "with a comma after each": lambda pockets: ",\n".join(pockets) + ",",
    "as floats": lambda pockets: "\n".join(pocket if pocket[:2] == "00" else f"{pocket}.0" for pocket in pockets),
    "commas": ",".join,
    "commas and spaces": ", ".join,
    "semicolons": ";".join,
    "spaces": " ".join,
    "tabs": "\t".join,
    "bars": " | ".join,
    "dashes": " - ".join,
    "after a label": lambda pockets: "Spins: " + ", ".join(pockets),
    "a sentence": lambda pockets: ", ".join(pockets) + ".\n",
    "a sentence a line": lambda pockets: "".join(", ".join(row) + ".\n" for row in wrapped(pockets, 300)),
    "one a line, then a full stop": lambda pockets: "\n".join(pockets) + ".",
    "ragged rows": lambda pockets: lines(ragged(pockets)),
    "ragged rows of spaces": lambda pockets: lines(ragged(pockets), " "),
    "rows of ten": lambda pockets: lines(wrapped(pockets, 10)),
    "long rows": lambda pockets: lines(wrapped(pockets, 300)),
    "a row a day": lambda pockets: lines([when(999 * at).date(), *row] for at, row in enumerate(ragged(pockets))),
    "sittings under headings": lambda pockets: "".join(
        f"Session {at}\n{' '.join(row)}\n\n" for at, row in enumerate(ragged(pockets), 1)
    ),
    "zeros as Z": lambda pockets: "\n".join(
        pocket.replace("0", "Z") if pocket[0] == "0" else pocket for pocket in pockets
    ),
    "with colours": lambda pockets: "\n".join(f"{pocket} {colour(pocket)}" for pocket in pockets),
    "with colour letters": lambda pockets: " ".join(colour(pocket)[0].upper() + pocket for pocket in pockets),
}

TABLES = {
    "counter": table("spin,number", lambda at, pocket: [at + 1, pocket]),
    "counter, no header": table("", lambda at, pocket: [at + 1, pocket]),
    "counter with a hash": table("#,Result", lambda at, pocket: [at + 1, pocket]),
    "counter named number": table("Number;Result", lambda at, pocket: [at + 1, pocket], ";"),
    "numbered list": table("", lambda at, pocket: [f"{at + 1}.", pocket], " "),
    "log lines": table("", lambda at, pocket: [f"Spin {at + 1}:", pocket], " "),
    "empty columns": table("id;extraction;color;position", lambda at, pocket: [at + 1, pocket, "", ""], ";"),
    "flags": table(
        "Round,Winning Number,Winning Color,Red Win,Black Win,Zero Win",
        lambda at, pocket: [at + 1, pocket, colour(pocket).title(), *flags(pocket)],
    ),
    "dozens": table("n\tnumber\tdozen", lambda at, pocket: [at, pocket, dozen(pocket)], "\t"),
    "stakes": table("Spin #,Number,Bet,Balance", lambda at, pocket: [at + 1, pocket, 2 ** (at % 5), 900 + 7 * at]),
    "a title above": table("Casino night\nTable 3;;\n;;\nNr;Zahl;Farbe", lambda at, p: [at + 1, p, colour(p)], ";"),
    "times": table("time,result", lambda at, pocket: [when(at), pocket]),
    "times, no header": table("", lambda at, pocket: [when(at), pocket], "\t"),
    "times and spaces": table("", lambda at, pocket: [when(at), pocket], " "),
    "times of day": table("Time,No.", lambda at, pocket: [f"{when(at):%H:%M}", pocket]),
    "date and time": table("Datum;Zeit;Zahl", lambda at, p: [f"{when(at):%d.%m.%Y}", f"{when(at):%X}", p], ";"),
    "American dates": table("Date,Spin", lambda at, pocket: [f"{when(at):%m/%d/%Y %I:%M:%S %p}", pocket]),
    "epochs": table("ts,value", lambda at, pocket: [1741991400 + 97 * at, pocket]),
    "newest first by time": table("time,result", lambda at, pocket: [when(at), pocket], newest_first=True),
    "newest first by counter": table("round,result", lambda at, pocket: [at + 101, pocket], newest_first=True),
    "newest first by any counter": table("Sorteo;x", lambda at, pocket: [at + 70400, pocket], ";", newest_first=True),
    "a guess beside it": table("winning_number,my_number", lambda at, pocket: [pocket, (at * at + 5) % 37]),
    "a log": table("", lambda at, pocket: [f"{when(at)},{at % 1000:03} - INFO - Winning number: {pocket}"]),
    "a log of stakes too": table("", lambda at, p: [f"[{when(at):%X}] stake={at % 7} round={at} landed={p}"]),
    "a log with no labels": table("", lambda at, pocket: [f"{when(at)},{at % 1000:03} INFO The ball is in {pocket}"]),
    "one table named": table("table,number", lambda _, pocket: [7, pocket]),
    "all quoted": table('"id","number","note"', lambda at, pocket: [f'"{at}"', f'"{pocket}"', '"slow, then fast"']),
    "pandas": table(",0", lambda at, pocket: [at, pocket]),
    "markdown": table("| Spin | Number |\n|---|---|", lambda at, pocket: ["", f" {at + 1} ", f" {pocket} ", ""], "|"),
    "aligned": table("Spin  Number  Colour", lambda at, pocket: [f"{at + 1:4}", f"{pocket:>6}", colour(pocket)], "  "),
    "decimal commas": table("Zahl;Saldo", lambda at, pocket: [pocket, f"{100 + at},50"], ";"),
    "card": table("Black,Zero,Red", card_row),
    "card, no header": table("", card_row, "\t"),
    "card under a title": table("Permanenz vom 14.03.2025\nTisch: 3\n\nN\tZ\tR", card_row, "\t"),
    "card in spaces": table("  N  Z  R", lambda at, pocket: [cell.rjust(3) for cell in card_row(at, pocket)], ""),
    "card with a counter": table("Coup;Noir;Zéro;Rouge", lambda at, pocket: [at + 1, *card_row(at, pocket)], ";"),
    "card under two headers": table("Results,,Details\nBlack,Zero,Red", card_row),
    "card headed B 0 R": table("B,0,R", card_row),
}

DOCUMENTS = {
    "array": lambda pockets: json.dumps(list(map(as_json, pockets))),
    "indented array": lambda pockets: json.dumps(pockets, indent=4),
    "Python's list": repr,
    "array in an object": lambda pockets: json.dumps({"casino": "Spa", "table": 3, "draws": pockets}),
    "array beside hot numbers": lambda pockets: json.dumps({"spins": pockets, "hot": [17, 4, 32]}),
    "arrays in an array": lambda pockets: json.dumps(list(ragged(pockets))),
    "objects": lambda pockets: json.dumps(objects(pockets), indent=2),
    "objects, newest first": lambda pockets: json.dumps({"data": objects(pockets)[::-1]}),
    "objects out of order": lambda pockets: json.dumps(shuffled(objects(pockets))),
    "nested objects": lambda pockets: json.dumps([{"data": {"result": each}} for each in objects(pockets)]),
    "a named session": lambda pockets: json.dumps({"sessions": {"Default Session": objects(pockets)}}),
    "columns": lambda pockets: json.dumps({"round": list(range(len(pockets))), "number": pockets}),
    "JSON Lines": lambda pockets: "\n".join(map(json.dumps, objects(pockets))),
}

SHAPES = LISTS | TABLES | DOCUMENTS
