"""Sessions with no limit on their spins: the visits to each state are the solution of one linear system."""

from contextlib import suppress

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from croupier.lab.exact.chain import Chain
from croupier.lab.exact.elimination import best_visits
from croupier.lab.exact.transitions import too_large
from croupier.lab.figures import Array, Floats
from croupier.lab.play.referee import Ending
from croupier.remark import Remark
from croupier.rules.refusal import Refusal

# The residual bounds the error in every chance of an ending. Rounding alone leaves about 1e-16 for each spin.
_MOST_RESIDUAL, _LONGEST = 1e-9, 1e7


def visits_to_the_end(chain: Chain) -> tuple[Floats, float]:
    """How often a session is in each state, and its chance of meeting the maximum."""
    _check_that_it_ends(chain)
    order = np.argsort(chain.final, kind="stable")
    visits = _visits(chain.moves, order)
    if not len(chain.hit_maximum):
        return visits, 0.0
    # If sessions stopped at the maximum, none could meet it twice.
    onward = np.ones(len(visits))
    onward[chain.hit_maximum] = 0
    return visits, float(_visits(csr_array(chain.moves.multiply(onward[:, None])), order)[chain.hit_maximum].sum())


def _check_that_it_ends(chain: Chain) -> None:
    count, groups = connected_components(chain.moves, connection="strong")
    sources = np.repeat(groups, np.diff(chain.moves.indptr))
    escapes = np.zeros(count, bool)
    escapes[sources[sources != groups[chain.moves.indices]]] = True
    escapes[groups[chain.ending != Ending.SPINS.value]] = True
    if not escapes.all():
        raise Refusal("never_ends")


def _visits(moves: csr_array, order: Array) -> Floats:
    entering, visits = np.eye(1, len(order))[0], np.zeros(len(order))
    # Equations that rounding has made singular leave no visits, which the residual shows.
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError, RuntimeError):
        visits[order] = best_visits(moves[order][:, order], entering[order])
    if not np.abs(entering + visits @ moves - visits).sum() < _MOST_RESIDUAL or visits.sum() > _LONGEST:
        raise too_large(Remark("solving.entangled", count=len(visits)))
    return np.maximum(visits, 0)
