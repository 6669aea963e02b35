"""Tallies: a key that lists each pocket once, with counts beside it."""

from croupier.lab.spins import headers
from croupier.lab.spins.body import Body, is_key, values_of
from croupier.lab.spins.cells import number_in, pocket_in
from croupier.lab.spins.columns import Column, column_named, ways_to
from croupier.lab.spins.pockets import Found, no_spins
from croupier.lab.spins.reading import Reading, Undecided, listed
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import HIGHEST, commonest_wheel

MOST_SPINS = 10**12


def tally_in(body: Body, reading: Reading) -> Found | None:
    """The tally that the body is, if it is one. A key with no counts is refused."""
    is_one_row = len(body.sample) == 1 and reading.column is None
    if is_one_row and is_key(list(filter(pocket_in, values_of(body.sample[0])))):
        raise _only_a_key("Its row")
    key = next((each for each in body.columns if _is_key(each, body.columns, reading)), None)
    if key is None:
        return None
    beside = [each for each in body.columns if each is not key]
    is_counter = key.is_counter and not key.says(headers.SPINS) and len(set(map(len, key.pockets[:2]))) == 1
    if reading.column is not None:
        chosen = key if reading.column == "all" else column_named(body.columns, reading.column)
        if chosen is key or (is_counter and chosen.has_pockets):
            return None
        tallies = [chosen]
    elif key.is_counter and any(
        each.says(headers.SPINS) and each.has_pockets and not is_key(each.filled) for each in beside
    ):
        return None
    else:
        whole = [each for each in beside if _are_counts(each) and not is_key(each.filled)]
        unnamed = [each for each in whole if not each.says(headers.OTHER) and (len(beside) == 1 or not each.is_plain)]
        tallies = [
            each for each in whole if each.says(headers.COUNT) and "expected" not in each.name.lower()
        ] or unnamed
    if not tallies or not _are_counts(tallies[0]):
        raise _only_a_key(f"Column {key}")
    if len(tallies) > 1:
        advice = "Keep only one of them." if is_counter else f"Choose one, as in --column {tallies[0]}."
        wording = "Column {key} lists each pocket once, and columns {all} could each hold the counts. {advice}"
        refusal = Undecided("several_tallies", wording, key=str(key), all=listed(tallies), advice=advice)
        raise refusal.offering(*([] if is_counter else ways_to(tallies, body.columns)))
    return _tally(body, key, tallies[0], reading)


def _is_key(column: Column, columns: list[Column], reading: Reading) -> bool:
    """Where a header names the counts, or the wheel has no zero, fewer pockets will do."""
    pockets = [pocket for cell in column.filled if (pocket := pocket_in(cell.rstrip(":")))]
    if len(set(pockets)) < len(pockets) or len(pockets) < max(2, len(column.cells) - 5):
        return False
    is_counted = column.says(headers.SPINS) and any(
        each.says(headers.COUNT) and not each.is_counter for each in columns
    )
    is_by_design = len(pockets) > 27 and len(columns) > 1 and not column.is_counter
    has_gaps = 20 < len(pockets) < max(map(int, pockets)) - 1 and column.is_counter
    has_no_zero = len(pockets) == HIGHEST and bool(reading.wheel and not reading.wheel.zeros)
    return is_key(pockets) or is_counted or is_by_design or has_gaps or has_no_zero


def _are_counts(column: Column) -> bool:
    return column.content == "number" and all((_count(cell) or 0) % 1 == 0 for cell in column.filled)


def _count(cell: str) -> float | None:
    return number_in(cell.replace(",", "").replace(" ", "").replace("'", "")) if cell.strip() else 0


def _tally(body: Body, key: Column, column: Column, reading: Reading) -> Found:
    counts = {}
    for _, rows in body.batches(lambda row: bool(row[key.index :] and pocket_in(row[key.index].rstrip(":")))):
        for row in (row for row in rows if not body.is_passed_over(row)):
            name, written = ("".join(row[each.index : each.index + 1]) for each in (key, column))
            pocket, count = pocket_in(name.rstrip(":")), _count(written)
            if pocket is None or count is None or not 0 <= count <= MOST_SPINS:
                wording = "In its tally, {row} is not a pocket with its count."
                raise Refusal("bad_tally", wording, row=listed([f"{name} {written}"]))
            counts[pocket] = int(count)
    wheel = reading.wheel or commonest_wheel(counts)
    for pocket in filter(counts.get, counts):
        wheel.pocket(pocket)
    if missing := [pocket for pocket in wheel.pockets if pocket not in counts]:
        if not column.says(headers.COUNT):
            wording = (
                "Column {key} lists pockets once each, as a tally does, but not {missing}. Add them, with a count of 0."
            )
            raise Refusal("bad_tally", wording, key=str(key), missing=listed(missing))
        wording = "The tally leaves out {pockets}, taken as never having come up."
        reading.warnings.append(Remark("tally_lacks", wording, pockets=listed(missing)))
    if not any(counts.values()):
        raise no_spins()
    reading.account.append(Remark("tally", "a tally in column {name}", name=str(column)))
    return Found(wheel, [counts.get(pocket, 0) for pocket in wheel.pockets])


def _only_a_key(where: str) -> Refusal:
    wording = "{where} lists each pocket once, with no counts beside it. That is a key to the wheel, and no spins."
    return Refusal("key", wording, where=where)
