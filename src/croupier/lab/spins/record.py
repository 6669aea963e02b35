"""The spins in a room's record."""

import io

from croupier.lab.spins.pooling import Key, choose_tables, described
from croupier.lab.spins.series import Spins
from croupier.lab.spins.shape import no_spins
from croupier.record.table import RecordedTable
from croupier.record.verifying import recorded_tables
from croupier.rules.refusal import Refusal, inert
from croupier.rules.wheel import Wheel


def read_record(data: bytes, name: str, wanted: str | None, wheel: Wheel | None) -> Spins:
    """A record states its own wheel and order, and corrected numbers are read as corrected."""
    tables: dict[Key, RecordedTable] = {
        (table.id, table.name): table for table in recorded_tables(io.BytesIO(data)) if table.pockets
    }
    if not tables:
        raise no_spins()
    keys = choose_tables({key: len(table.pockets) for key, table in tables.items()}, wanted)
    wheels = {tables[key].wheel for key in keys}
    if len(wheels) > 1:
        raise Refusal("several_wheels", "Its tables have different wheels. Choose one with --table.")
    if wheel not in (None, stated := wheels.pop()):
        raise Refusal("other_wheel", "The record says that the wheel is {wheel}. Leave --wheel out.", wheel=stated)
    account, warnings = described(keys)
    indices = Spins.of((pocket for key in keys for pocket in tables[key].pockets), stated).indices
    return Spins(stated, indices, inert(f"{name} ({'; '.join(['a record', *account])})"), tuple(warnings))
