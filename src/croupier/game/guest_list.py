"""Reading a guest list from pasted text or from a CSV file, so that the host can see it before it is taken.

A list has a guest on each row. Its cells are separated by tabs, semicolons or commas. A row of headings, in any of the
catalogue's languages, says which columns hold the name, the team and the extra chips. Without one they come in that
order. Rows are numbered as a spreadsheet numbers them, and nothing is passed over without a note.

>>> read = read_guest_list("First name;Surname;Team;Chips\\nAnn;Lee;Owls;250\\nBen;Roy;;lots", Room("room"))
>>> read.guests
[Row(number=2, name='Ann Lee', team='Owls', extra=25000)]
>>> read.mistakes
[(3, '"lots" is not an amount, such as 10 or 2.50.')]
"""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias, get_args

from croupier.catalogue import languages, texts
from croupier.game.handlers.door import check_space
from croupier.game.names import LONGEST_NAME, as_seen, checked_text, likeness, spelling
from croupier.game.room import Guest, Room
from croupier.remark import Remark
from croupier.rules.money import Cents, read_amount
from croupier.rules.refusal import Refusal
from croupier.text import quoted

Column: TypeAlias = Literal["name", "first", "last", "team", "extra"]
Cells: TypeAlias = list[str]

MOST_ROWS = 5000
# Headings are looked for in this many columns.
_MOST_COLUMNS = 200
# The headings are looked for in this many rows, since a spreadsheet may have a title above them.
_TOP_ROWS = 6
# Money never has three decimals, so in a list "1,000" and "1.000" can only be a thousand.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[,.][0-9]{3}")


class Row(NamedTuple):
    number: int
    name: str
    team: str | None
    extra: Cents


@dataclass(slots=True)
class GuestList:
    """What was read. Each of the `mistakes` has its row's number.

    `known` are on the room's list already. So are the `changed`, by their ids: they have not arrived, and the list now
    gives them another team or other extra chips.
    """

    guests: list[Row] = field(default_factory=list)
    known: list[Row] = field(default_factory=list)
    changed: dict[str, Row] = field(default_factory=dict)
    mistakes: list[tuple[int, Remark]] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)


def read_guest_list(text: str, room: Room) -> GuestList:
    read = GuestList()
    rows = _rows(text)
    columns, width = _take_headings(rows, read.notes) or _guess_columns(rows, read.notes)
    if not rows:
        raise Refusal("list_empty")
    _drop_total(rows, read.notes)
    listed = defaultdict[str, list[Guest]](list)
    for guest in room.attending:
        if guest.card:
            listed[as_seen(guest.name)].append(guest)
    for number, cells in rows.items():
        try:
            row = _read_row(number, cells, columns, width)
            if namesakes := listed[as_seen(row.name)]:
                guest = next((each for each in namesakes if _is_in_team(each, row.team)), namesakes[0])
                namesakes.remove(guest)
                if change := _change(guest, row, columns):
                    read.changed[guest.id] = change
                else:
                    read.known.append(row)
            else:
                check_space(room, len(read.guests) + 1)
                read.guests.append(row)
        except Refusal as refusal:
            read.mistakes.append((number, refusal.cause))
    read.notes += _namesakes(read.guests, room)
    return read


def _rows(text: str) -> dict[int, Cells]:
    """The rows that are not blank, by their numbers."""
    if text.startswith(("PK\x03\x04", "\xd0\xcf\x11", "%PDF")) or "\0" in text:
        raise Refusal("list_not_text")
    # Excel reads a first line such as "sep=;" as the separator, and does not count it as a row.
    declared = re.match(r"sep=([^\r\n\"])\r?\n", text)
    text = text[declared.end() :] if declared else text
    rows = dict(islice(_split(text, declared[1] if declared else _separator(text)), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Refusal("list_too_long", limit=MOST_ROWS)
    return rows


def _split(text: str, separator: str) -> Iterator[tuple[int, Cells]]:
    number = 0
    try:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise Refusal("list_row", row=number + 1, problem=Remark("list.open-quote")) from None


def _separator(text: str) -> str:
    """The separator that reveals the most headings, or else splits the most rows."""
    samples = {each: [cells for _, cells in islice(_split(text[:20_000], each), 50)] for each in "\t;,"}
    headings = {each: max(map(len, map(_headings, rows[:_TOP_ROWS])), default=0) for each, rows in samples.items()}
    if max(headings.values()) > 1:
        return max(headings, key=headings.__getitem__)
    split = {each: sum(len(cells) > 1 for cells in rows) for each, rows in samples.items()}
    # Under a single heading, a comma is part of a name.
    if split["\t"] or (samples["\t"] and "name" in _headings(samples["\t"][0])):
        return "\t"
    # Where semicolons separate cells, amounts may hold commas.
    return ";" if split[";"] and 2 * split[";"] >= split[","] else ","


@cache
def _vocabulary() -> Mapping[Column, list[str]]:
    """The headings that each column may have, the likeliest first."""
    return {
        column: [likeness(word) for each in languages() for word in texts(each)[f"list.headings.{column}"].split(",")]
        for column in get_args(Column)
    }


def _headings(cells: Cells) -> dict[Column, int]:
    # A cell such as "Guest 1" or "Team 2" is a guest's, and no heading.
    words = [None if re.search("[0-9]", cell) else likeness(cell[: 4 * LONGEST_NAME]) for cell in cells[:_MOST_COLUMNS]]
    found = {column: [word for word in known if word in words] for column, known in _vocabulary().items()}
    return {column: words.index(present[0]) for column, present in found.items() if present}


def _take_headings(rows: dict[int, Cells], notes: list[Remark]) -> tuple[dict[Column, int], int] | None:
    """If the list has headings, remove them and the rows above them. Gives their columns and how many there are."""
    top = {number: _headings(cells) for number, cells in islice(rows.items(), _TOP_ROWS)}
    number = max(top, key=lambda number: len(top[number]), default=0)
    columns = top.get(number, {})
    has_name = bool(columns.keys() & {"name", "first", "last"})
    # One word alone could be a guest's or a team's name, unless it heads the names on the first row.
    if len(columns) < 2 and not (has_name and (number == min(rows) or len(rows[number]) > len(rows[min(rows)]))):
        return None
    headings = rows.pop(number)
    for above in [each for each in rows if each < number]:
        notes.append(Remark("list.above-headings", row=above, text=quoted(" ".join(rows.pop(above)).strip())))
    unused = [nth for nth in range(len(headings)) if nth not in columns.values()]
    if not has_name and unused:
        columns["name"] = unused.pop(0)
    if ignored := [quoted(headings[nth]) for nth in unused if headings[nth]]:
        notes.append(Remark("list.columns-ignored", columns=ignored[:50]))
    return columns, len(headings)


def _guess_columns(rows: dict[int, Cells], notes: list[Remark]) -> tuple[dict[Column, int], int]:
    """For a list with no headings. Columns before the names that are empty or count the rows are passed over."""
    filled = {nth for cells in rows.values() for nth, cell in enumerate(cells) if cell}
    worded = {nth for cells in rows.values() for nth, cell in enumerate(cells) if any(map(str.isalpha, cell))}
    first = min(worded, default=0)
    if max(filled, default=0) == first:
        return {"name": first}, first + 1
    if max(filled) == first + 1 and first + 1 not in worded:
        notes.append(Remark("list.read-as-extra"))
        return {"name": first, "extra": first + 1}, first + 2
    notes.append(Remark("list.read-as-team"))
    return {"name": first, "team": first + 1, "extra": first + 2}, first + 3


def _read_row(number: int, cells: Cells, columns: Mapping[Column, int], width: int) -> Row:
    if any(cells[width:]):
        raise Refusal("list_cells", text=quoted(next(filter(None, cells[width:]))))
    cell = {column: cells[nth] if nth < len(cells) else "" for column, nth in columns.items()}
    first, last, name = cell.get("first", ""), cell.get("last", ""), cell.get("name", "")
    if "last" in columns:
        name = f"{first or (name if 'first' not in columns else '')} {last}".strip() or name
    elif not name.startswith(f"{first} "):
        # Beside a column of first names, "Name" holds the surname.
        name = f"{first} {name}".strip()
    if not name:
        raise Refusal("list_no_name")
    team, extra = cell.get("team"), cell.get("extra", "")
    if _THOUSANDS.fullmatch(extra):
        extra = re.sub("[,.]", "", extra)
    # A spreadsheet's accounting format shows zero as a dash.
    amount = read_amount(extra) if extra.strip("-\u2013") else 0
    return Row(number, checked_text(name), checked_text(team) if team else None, amount)


def _drop_total(rows: dict[int, Cells], notes: list[Remark]) -> None:
    """A spreadsheet may end in a row of sums, which would make a guest with everybody's extra chips."""
    number = max(rows)
    label = next(filter(None, rows[number]))[:LONGEST_NAME]
    words = {likeness(word) for each in languages() for word in texts(each)["list.totals"].split(",")}
    others = [cell for cell in rows[number] if any(map(str.isalpha, cell))][1:]
    if len(rows) > 1 and likeness(label) in words and not others:
        del rows[number]
        notes.append(Remark("list.total", row=number, text=quoted(label)))


def _is_in_team(guest: Guest, team: str | None) -> bool:
    return as_seen(guest.team or "") == as_seen(team or "")


def _change(guest: Guest, row: Row, columns: Mapping[Column, int]) -> Row | None:
    """What a row would make of a listed guest, if that is a change. A column that the list lacks changes nothing."""
    team = row.team if "team" in columns and not _is_in_team(guest, row.team) else guest.team
    extra = row.extra if "extra" in columns else guest.extra
    is_change = guest.is_awaited and (team, extra) != (guest.team, guest.extra)
    return row._replace(team=team, extra=extra) if is_change else None


def _namesakes(guests: list[Row], room: Room) -> Iterator[Remark]:
    in_room, first_rows = {as_seen(guest.name) for guest in room.attending}, dict[str, int]()
    spelt = {spelling(guest.name): guest.label for guest in room.attending}
    for row in guests:
        first = first_rows.setdefault(as_seen(row.name), row.number)
        if first != row.number:
            yield Remark("list.repeated", row=row.number, name=row.name, first=first)
        elif as_seen(row.name) in in_room:
            yield Remark("list.in-the-room", row=row.number, name=row.name)
        elif other := spelt.get(spelling(row.name)):
            yield Remark("list.respelt", row=row.number, name=row.name, other=other)
