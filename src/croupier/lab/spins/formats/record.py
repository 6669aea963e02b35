"""The spins in a room's record, which states its own wheel and order. Corrected numbers are read as corrected."""

import io

import numpy as np

from croupier.lab.spins.pockets import Found
from croupier.lab.spins.pooling import choose_tables
from croupier.lab.spins.reading import Reading
from croupier.record.verifying import recorded_tables
from croupier.remark import Remark
from croupier.rules.refusal import Refusal


def record_spins(data: bytes, reading: Reading) -> Found:
    if reading.column is not None or reading.newest_first:
        raise Refusal("record_options")
    tables = {(table.id, table.name): table for table in recorded_tables(io.BytesIO(data)) if table.pockets}
    if not tables:
        raise Refusal("no_spins.file")
    reading.account.append(Remark("spins.record"))
    chosen = choose_tables({key: len(table.pockets) for key, table in tables.items()}, reading.table, reading)
    wheel, *other_wheels = {tables[key].wheel for key in chosen}
    if other_wheels:
        raise Refusal("several_wheels")
    if reading.wheel not in (None, wheel):
        raise Refusal("other_wheel.record", wheel=wheel.name)
    return Found(
        wheel, np.array([wheel.pockets.index(pocket) for key in chosen for pocket in tables[key].pockets], np.uint8)
    )
