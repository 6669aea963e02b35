"""Sessions with no limit on their spins: the visits to each state are the solution of one linear system."""

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import spilu

from croupier.lab.exact.chain import Chain
from croupier.lab.exact.rows import too_large
from croupier.lab.play.session import Ending
from croupier.lab.spread import Floats
from croupier.rules.refusal import Refusal

MOST_FACTORS = 12_000_000
# The residual bounds the error in every chance of an ending. Rounding alone leaves about 1e-16 for each spin.
_MOST_RESIDUAL = 1e-9


def visits_to_the_end(chain: Chain) -> tuple[Floats, float]:
    """How often a session is in each state, and its chance of meeting the maximum."""
    _check_that_it_ends(chain)
    visits = _visits(chain.moves)
    if not len(chain.over_maximum):
        return visits, 0.0
    # If sessions stopped at the maximum, none could meet it twice.
    onward = np.ones(len(visits))
    onward[chain.over_maximum] = 0
    return visits, float(_visits(csr_array(chain.moves.multiply(onward[:, None])))[chain.over_maximum].sum())


def _check_that_it_ends(chain: Chain) -> None:
    count, groups = connected_components(chain.moves, connection="strong")
    sources = np.repeat(groups, np.diff(chain.moves.indptr))
    escapes = np.zeros(count, bool)
    escapes[sources[sources != groups[chain.moves.indices]]] = True
    escapes[groups[chain.ending != Ending.SPINS.value]] = True
    if not escapes.all():
        raise Refusal("never_ends", "A session could go on for ever, short of both goal and ruin. Set --spins.")


def _visits(moves: csr_array) -> Floats:
    """`spilu` is SciPy's one factorisation with a bound on its memory. Below that bound it drops nothing."""
    size = len(moves.indptr) - 1
    equations = (eye_array(size, format="csr") - moves).T
    start, visits = np.eye(1, size)[0], np.zeros(size)
    refusal = too_large(f"{size:,} of them lead to each other in too many ways, or for too long")
    try:
        factors = spilu(equations, 0, MOST_FACTORS / equations.nnz, "area", diag_pivot_thresh=0, panel_size=2)
    except (RuntimeError, MemoryError):
        raise refusal from None
    for _ in range(3):
        visits += factors.solve(start - equations @ visits)
    if not np.abs(start - equations @ visits).sum() < _MOST_RESIDUAL:
        raise refusal
    return np.maximum(visits, 0)
