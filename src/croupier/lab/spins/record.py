"""The spins in a room's record, which states its own wheel and order. Corrected numbers are read as corrected."""

import io

from croupier.lab.spins.codes import Coder, as_array
from croupier.lab.spins.collecting.pooling import TableKey, choose_tables, note_tables
from croupier.lab.spins.found import Found, Options
from croupier.lab.spins.refusals import no_spins
from croupier.record.table import RecordedTable
from croupier.record.verifying import recorded_tables
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel


def read_record(data: bytes, options: Options) -> tuple[Found, Wheel]:
    if options.column is not None or options.newest_first:
        raise Refusal("record_options", "It is a room's record, so --column and --newest-first do not apply.")
    tables: dict[TableKey, RecordedTable] = {
        (table.id, table.name): table for table in recorded_tables(io.BytesIO(data)) if table.pockets
    }
    if not tables:
        raise no_spins()
    chosen = choose_tables({key: len(table.pockets) for key, table in tables.items()}, options.table)
    wheel, *other_wheels = {tables[key].wheel for key in chosen}
    if other_wheels:
        raise Refusal("several_wheels", "Its tables have different wheels. Choose one with --table.")
    if options.wheel not in (None, wheel):
        raise Refusal("other_wheel", "The record says that the wheel is {wheel}. Leave --wheel out.", wheel=wheel)
    found = Found(as_array(Coder().codes(pocket for key in chosen for pocket in tables[key].pockets)), ["a record"])
    note_tables(found, chosen)
    return found, wheel
