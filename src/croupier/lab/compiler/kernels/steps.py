"""The compiled twin of systems/stepping.py. It stands in for a translation, and reads compiler/steps_tables.py."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from croupier.lab.compiler.constants import (
        AFTER_EVEN,
        BET_COUNT,
        FIRST_BET,
        MARGIN,
        RUN_COUNT,
        RUN_LENGTH,
        RUN_PLACES,
        RUN_POCKETS,
        RUN_SOURCE,
        STAGE,
        STAGES,
        TRACKER_COUNT,
        TRACKERS,
        WIDEST,
    )
    from croupier.lab.compiler.kernels.arithmetic import Memory
    from croupier.lab.compiler.kernels.draws import inlined
    from croupier.lab.compiler.kernels.placing import Offers, offer_row
    from croupier.lab.compiler.memory import BANKROLL, DECIDED, NET, OFFERED, PEAK, POCKET, STATE, STOPS


@inlined
def start(memory: Memory) -> None:
    for nth in range(2 + memory[TRACKER_COUNT] + memory[RUN_COUNT]):
        memory[STATE + nth] = 0


@inlined
def restart(memory: Memory) -> None:
    memory[STATE] = 0


@inlined
def at_start(memory: Memory) -> Any:
    return memory[STATE] == 0


@inlined
def bets(memory: Memory, none: Offers) -> Any:
    stage, offers = STAGES + memory[STATE] * STAGE, none
    run = memory[memory[stage + RUN_PLACES] + memory[STATE + memory[stage + RUN_SOURCE]]]
    if memory[STATE + run] < memory[stage + RUN_LENGTH]:
        return none
    for nth in range(memory[stage + BET_COUNT]):
        entry = memory[stage + FIRST_BET] + 3 * nth
        row = memory[memory[entry + 2] + memory[STATE + memory[entry + 1]]]
        if row == -1:
            memory[OFFERED] = 0
            return none
        offers = offer_row(memory, offers, memory[entry], row)
    return offers


@inlined
def saw(memory: Memory) -> None:
    pocket, trackers = memory[POCKET], memory[TRACKER_COUNT]
    if memory[DECIDED]:
        step = memory[STAGES + memory[STATE] * STAGE + AFTER_EVEN + (memory[NET] > 0) - (memory[NET] < 0)]
        if step < 0:
            memory[STOPS] = 1
        else:
            memory[STATE] = 0 if memory[BANKROLL] - memory[PEAK] >= memory[MARGIN] else step
    for nth in range(trackers):
        memory[STATE + 2 + nth] = memory[TRACKERS + (nth * WIDEST + memory[STATE + 2 + nth]) * WIDEST + pocket]
    for nth in range(memory[RUN_COUNT]):
        at = STATE + 2 + trackers + nth
        memory[at] = (memory[at] + 1) & -(memory[RUN_POCKETS + nth] >> pocket & 1)


@inlined
def won(_memory: Memory) -> int:
    return 0


stake = lost = won
