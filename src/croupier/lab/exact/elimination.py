"""Solves `visits = entering + visits @ moves`, within fixed bounds on time and memory.

SciPy's sparse factorisations can be given neither bound, and on some betting systems run for many minutes. So states
are first cut out of the chain, the cheapest first, by joining what leads to them with what they lead to. That takes
the long corridors out of it, and what is left suits a dense or an iterative solver.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, tril, triu
from scipy.sparse.linalg import LinearOperator, gmres, splu

from croupier.lab.figures import Floats

_DENSE, _MOST_MOVES = 1_500, 3_000_000
# The moves that may be looked at: over all rounds of cutting, and over all steps of iterating.
_MOST_CUTTING, _MOST_ITERATING = 30_000_000, 3_000_000_000
_RESTART = 40


def best_visits(moves: csr_array, entering: Floats) -> Floats:
    """Quickest with states in order of bankroll. If a bound is met first the answer is wrong, so it must be checked."""
    rounds, work = [], 0
    while len(entering) > _DENSE and (work := work + moves.nnz) < _MOST_CUTTING:
        staying = moves.diagonal()
        moves = csr_array(diags_array(1 / (1 - staying)) @ (moves - diags_array(staying)))
        cut = _cheapest(moves)
        rest, onward = moves[~cut], moves[cut][:, ~cut]
        inward = rest[:, cut]
        rounds.append((cut, staying, entering[cut], inward))
        moves, entering = rest[:, ~cut] + inward @ onward, entering[~cut] + entering[cut] @ onward
        if cut.mean() < 0.01:
            break
    visits = _solved(moves, entering)
    for cut, staying, entered, inward in reversed(rounds):
        arrivals = np.empty(len(cut))
        arrivals[~cut], arrivals[cut] = visits, entered + visits @ inward
        visits = arrivals / (1 - staying)
    return visits


def _cheapest(moves: csr_array) -> np.ndarray[tuple[int], np.dtype[np.bool_]]:
    """States to cut out together: no two are neighbours, and the moves that replace them fit the bound."""
    size, outgoing = len(moves.indptr) - 1, np.diff(moves.indptr)
    incoming = np.bincount(moves.indices, minlength=size)
    growth = incoming * outgoing - incoming - outgoing
    # Ties are broken at random, since along a corridor any fixed order would pick one state a round.
    order = np.argsort(growth + np.random.default_rng(0).random(size))
    rank = np.empty(size, np.int32)
    rank[order] = np.arange(size)
    sources, cut = np.repeat(np.arange(size, dtype=np.int32), outgoing), rank < 0.7 * size
    cut[np.where(rank[sources] > rank[moves.indices], sources, moves.indices)] = False
    cut[order[np.cumsum((growth * cut)[order]) > max(_MOST_MOVES - moves.nnz, 0)]] = False
    return cut


def _solved(moves: csr_array, entering: Floats) -> Floats:
    size = len(entering)
    equations = (eye_array(size, format="csr") - moves).T
    if size <= _DENSE:
        return np.asarray(np.linalg.solve(equations.toarray(), entering))
    restarts = min(_MOST_ITERATING // (_RESTART * (3 * equations.nnz + _RESTART * size)), 50)
    if not restarts:
        return np.zeros(size)
    # A sweep up the states and one down carry chance a long way in each step. Factoring a triangle adds nothing.
    up, down = (splu(part(equations, format="csc"), "NATURAL", 0, 1, 1) for part in (tril, triu))
    diagonal = equations.diagonal()
    sweeps = LinearOperator((size, size), lambda chances: down.solve(diagonal * up.solve(chances)), dtype=np.float64)
    return np.asarray(gmres(equations, entering, rtol=1e-13, restart=_RESTART, maxiter=restarts, M=sweeps)[0])
