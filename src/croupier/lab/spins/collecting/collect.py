"""Collecting a file's spins: once, or twice if what 00 or 37 means turns on the rest of the file."""

import numpy as np

from croupier.lab.spins.codes import DOUBLE_ZERO, Coder
from croupier.lab.spins.collecting.from_columns import from_columns
from croupier.lab.spins.collecting.from_list import from_list
from croupier.lab.spins.collecting.invalid import InvalidValues
from croupier.lab.spins.found import Found, Options
from croupier.lab.spins.locating.locate import InColumns, InList
from croupier.lab.spins.refusals import no_spins
from croupier.lab.spins.rows import Rows
from croupier.rules.wheel import Wheel


def collect(rows: Rows, location: InList | InColumns, options: Options) -> Found:
    def collected(coder: Coder) -> tuple[Found, InvalidValues]:
        invalid = InvalidValues(skip=options.skip_invalid)
        if isinstance(location, InList):
            return from_list(rows, location, options, coder, invalid), invalid
        return from_columns(rows, location, options, coder, invalid), invalid

    found, invalid = collected(Coder())
    if DOUBLE_ZERO in found.codes:
        # Beside an unpadded 0 to 9, a 00 cannot be a padded 0.
        if options.wheel is Wheel.SINGLE_ZERO and np.any(found.codes < 10):
            found, invalid = collected(Coder(takes_double_zero=False))
    elif options.wheel is Wheel.DOUBLE_ZERO and (stand_in := invalid.stand_in(len(found.codes))):
        found, invalid = collected(Coder(stand_in=stand_in))
        found.where.append(f"with {stand_in} read as 00")

    invalid.refuse_or_warn(found)
    if not len(found.codes):
        raise no_spins()
    if options.newest_first:
        found.codes = found.codes[::-1]
        found.where.append("last first")
    return found
