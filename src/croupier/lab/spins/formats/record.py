"""The spins in a room's record, which states its own wheel and order. Corrected numbers are read as corrected."""

import io

import numpy as np

from croupier.lab.spins.pockets import Found, no_spins
from croupier.lab.spins.pooling import choose_tables
from croupier.lab.spins.reading import Reading
from croupier.record.verifying import recorded_tables
from croupier.remark import Remark
from croupier.rules.refusal import Refusal


def record_spins(data: bytes, reading: Reading) -> Found:
    if reading.column is not None or reading.newest_first:
        raise Refusal("record_options", "It is a room's record, so --column and --newest-first do not apply.")
    tables = {(table.id, table.name): table for table in recorded_tables(io.BytesIO(data)) if table.pockets}
    if not tables:
        raise no_spins()
    reading.account.append(Remark("record", "a record"))
    chosen = choose_tables({key: len(table.pockets) for key, table in tables.items()}, reading.table, reading)
    wheel, *other_wheels = {tables[key].wheel for key in chosen}
    if other_wheels:
        raise Refusal("several_wheels", "Its tables have different wheels. Choose one with --table.")
    if reading.wheel not in (None, wheel):
        raise Refusal("other_wheel", "The record says that the wheel is {wheel}. Leave --wheel out.", wheel=wheel.name)
    return Found(
        wheel, np.array([wheel.pockets.index(pocket) for key in chosen for pocket in tables[key].pockets], np.uint8)
    )
