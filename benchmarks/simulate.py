"""`croupier simulate` against a hard-wired C loop, in turns. Needs gcc and the lab extra."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from timeit import timeit
from typing import Any
from unittest.mock import patch

import psutil

from croupier.lab import Spin, Table, Wager
from croupier.lab.play.draws import dice, luck_of
from croupier.lab.play.outcomes import Outcome, pocket_of
from croupier.lab.play.plan import make_plans
from croupier.lab.play.referee import Ruling, Turn
from croupier.lab.play.session import Player
from croupier.lab.play.shortcut import ReusedSpin

TURNS, SESSIONS = 5, 1_000_000
WORK = ["--house", "european", "--bankroll", "1000", "--max-bet", "500", "--spins", "1000", "--seed", "7", "--json"]
# Systems as people write them, with no thought for the compiler. They are played on these terms.
DRAFTS, DRAFT_WORK = Path(__file__).with_name("drafts"), ["--bankroll", "2000", "--spins", "100"]
OTHERS = ["flat", "grand-martingale", "dalembert", "fibonacci", "paroli", "1-3-2-6", "oscars-grind", "labouchere"]
# It reads the bankroll and has too many states for a table, so it takes the general kernel.
USER_SYSTEM = """from croupier.lab import System

class Mine(System):
    losses = 0

    def stake(self, table):
        return 1 + min(self.losses, table.bankroll // (20 * table.unit))

    def won(self, table, wager):
        self.losses //= 2

    def lost(self, table, wager):
        self.losses += 1
"""
LADDER = """from croupier.lab import System

LINES = ("line 4-9", "line 13-18", "line 22-27", "line 31-36")
CORNERS = ("corner 1/5", "corner 10/14", "corner 19/23", "corner 28/32")
ON_A_LINE, ON_A_CORNER = (4, 4, 4, 4, 5, 9, 18, 26, 52), (2, 2, 2, 2, 3, 5, 10, 14, 28)

class Ladder(System):
    rung = 0

    def bets(self, table):
        for n in range(min(self.rung + 1, 4)):
            yield ON_A_LINE[self.rung], LINES[n]
            yield ON_A_CORNER[self.rung], CORNERS[n]

    def saw(self, table, spin):
        if table.bankroll > table.peak:
            self.restart()
        elif spin.net < 0:
            self.rung = min(self.rung + 1, 8)
"""
# These three have too many states for a graph.
TWELVE = """from croupier.lab import System

class Twelve(System):
    units = 1
    last = 0

    def bets(self, table):
        for n in range(12):
            yield self.units, (self.last + 3 * n) % 37

    def saw(self, table, spin):
        self.units, self.last = 1 if spin.net > 0 else min(self.units + 1, 20), spin.number
"""
STREETS = """from croupier.lab import System

class Streets(System):
    units = 1
    last = 0

    def bets(self, table):
        for n in range(12):
            yield self.units, f"street {(self.last + n) % 12 * 3 + 1}"

    def saw(self, table, spin):
        self.units, self.last = self.units % 20 + 1, spin.number + table.bankroll % 12
"""
REPEATERS = """from croupier.lab import System

class Repeaters(System):
    recent = []
    hits = [0] * 39

    def bets(self, table):
        for number in range(39):
            if self.hits[number] >= 2:
                yield 1, number

    def saw(self, table, spin):
        self.recent.append(spin.number)
        self.hits[spin.number] += 1
        if len(self.recent) > 18:
            self.hits[self.recent[0]] -= 1
            del self.recent[0]
"""
STEPS = """restart = "new-high"
step = [
    { bet = "2 on latest colour", wait = "2 latest colour", won = "same" },
    { bet = "4 on line 4-9; 2 on corner 1/5", won = "same" },
    { bet = "4 on line 4-9; 2 on corner 1/5; 9 on voisins", won = "back", lost = "same" },
]
"""
# Each with its title, text, sessions and target.
FILES = {
    "ladder.py": ("A ladder of up to eight bets", LADDER, 100_000, 0.1),
    "twelve.py": ("Twelve numbers that move on every spin", TWELVE, 20_000, 0.05),
    "streets.py": ("Twelve streets, named anew on every spin", STREETS, 20_000, 0.05),
    "repeaters.py": ("Numbers that came twice in eighteen spins", REPEATERS, 20_000, 0.03),
    "steps.toml": ("A steps file", STEPS, 100_000, 0.25),
}


def simulate(system: str, *options: object) -> dict[str, Any]:
    """The command's answer, with the seconds that the whole of it took."""
    started = time.perf_counter()
    answer: dict[str, Any] = json.loads(subprocess.check_output(command(system, *options), stderr=subprocess.DEVNULL))
    return answer | {"whole": time.perf_counter() - started}


def command(system: str, *options: object) -> list[str]:
    return [sys.executable, "-m", "croupier", "simulate", system, *WORK, *map(str, options)]


def speed(answer: dict[str, Any]) -> float:
    return float(answer["total_spins"] / answer["seconds"])


def speed_of_c(program: Path) -> float:
    return float(subprocess.check_output(program).split()[0])


def watched(arguments: list[str]) -> tuple[float, float]:
    """The seconds that a command takes, and its peak memory in megabytes."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"This failed: {' '.join(arguments)}")
    return time.perf_counter() - started, peak / 1e6


def peak_megabytes(sessions: int) -> float:
    return watched(command("martingale", "--sessions", sessions))[1]


def show(measure: str, figure: str, target: str, met: bool) -> None:
    print(f"{measure:44}{figure:>28}   target {target:22}{'' if met else 'MISSED'}", flush=True)


def martingale(program: Path) -> None:
    simulate("martingale", "--sessions", 1)
    turns = [
        (
            speed_of_c(program),
            simulate("martingale", "--sessions", SESSIONS, "--threads", 1),
            simulate("martingale", "--sessions", SESSIONS, "--threads", 2),
            simulate("martingale", "--exact"),
        )
        for _ in range(TURNS)
    ]
    in_c, ones, twos, exacts = zip(*turns, strict=True)
    loop, one, two = median(in_c), median(map(speed, ones)), median(map(speed, twos))
    print(f"The C loop plays {loop / 1e6:.0f} million spins a second.")
    print(f"Mean final bankroll: {ones[0]['mean_final']:.4f} sampled, {exacts[0]['mean_final']:.4f} exactly.")
    show("Martingale, one thread", f"{one / loop:.2f} times C", "1.6 or more", one >= 1.6 * loop)
    show("Two threads", f"{two / one:.2f} times one", "1.7 or more", two >= 1.7 * one)
    solving, sampling = (median(answer["whole"] for answer in answers) for answers in (exacts, twos))
    show(
        "--exact, against sampling on two threads",
        f"{solving:.2f} s against {sampling:.2f} s",
        "quicker",
        solving < sampling,
    )
    start = median(answer["whole"] - answer["seconds"] for answer in ones)
    show("Start-up and exit, with the kernel cached", f"{start:.2f} s", "under 2 s", start < 2)
    usual, tenfold = peak_megabytes(SESSIONS), peak_megabytes(10 * SESSIONS)
    flat = tenfold < min(1.1 * usual, 500)
    show(
        "Peak memory, and at ten times the sessions",
        f"{usual:.0f} MB and {tenfold:.0f} MB",
        "under 500, the same",
        flat,
    )


def other(program: Path, name: str, system: str, *options: object, target: float = 0.25) -> None:
    ratios = []
    for _ in range(3):
        answer = simulate(system, "--threads", 1, *options)
        if slow := [warning for warning in answer["warnings"] if "plain Python" in warning]:
            sys.exit(slow[0])
        ratios.append(speed(answer) / speed_of_c(program))
    show(name, f"{median(ratios):.3f} times C", f"{target} or more", median(ratios) >= target)


def first_drafts(program: Path) -> None:
    """The speed of each draft, and how long its first answer takes when nothing of it has been compiled."""
    speeds: dict[Path, float] = {}
    waits = []
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, CROUPIER_CACHE=cache):
        for built_in in ("martingale", "follow-the-colour", "labouchere"):
            simulate(built_in, *DRAFT_WORK)
        usual = median(simulate("martingale", *DRAFT_WORK)["whole"] for _ in range(3))
        for draft in sorted(DRAFTS.iterdir()):
            if draft.suffix in (".py", ".toml"):
                waits.append(simulate(str(draft), *DRAFT_WORK)["whole"] / usual)
                speeds[draft] = speed(simulate(str(draft), *DRAFT_WORK, "--threads", 1)) / speed_of_c(program)
                print(
                    f"    {draft.name:28}{speeds[draft]:.4f} times C, first answer in {waits[-1]:.1f} times", flush=True
                )
    python, steps = (
        [ratio for draft, ratio in speeds.items() if draft.suffix == suffix] for suffix in (".py", ".toml")
    )
    fast = sum(ratio >= 0.005 for ratio in python)
    show("First drafts, median", f"{median(python):.3f} times C", "0.04 or more", median(python) >= 0.04)
    show(
        "First drafts at 0.005 times C or more", f"{fast} of {len(python)}", "five in six", 6 * fast >= 5 * len(python)
    )
    show("Steps files of format 2, median", f"{median(steps):.3f} times C", "0.1 or more", median(steps) >= 0.1)
    show(
        "A first answer, against a built-in's",
        f"median {median(waits):.1f}, most {max(waits):.1f}",
        "at most 5, and 25",
        median(waits) <= 5 and max(waits) <= 25,
    )


def against_a_bare_loop(draft: Path, sessions: int = 300) -> float:
    """The speed of plain Python, as a share of that of a loop which only calls the system's methods.

    That loop is handed each spin ready settled, from a recording of the same sessions.
    """
    plan = make_plans([draft], house="european", bankroll=2000)[0]
    player, quick = Player(plan), Player(plan, quick=True)
    spins = {pocket: ReusedSpin(plan.house, pocket) for pocket in plan.house.wheel.pockets}
    recorded: list[list[tuple[int, Wager, int, Spin]]] = []

    def record(turn: Turn, outcome: Outcome, step: Ruling, bankroll: int) -> None:
        wager = Wager(turn.units, step.change)
        recorded[-1].append((bankroll, wager, turn.units * plan.unit.cost, spins[pocket_of(outcome)]))

    for session in range(sessions):
        recorded.append([])
        player.play(luck_of(plan.outcomes, 1, session), 100, record)

    def bare() -> None:
        for session, calls in enumerate(recorded):
            table: Table = player.referee.table(plan.bankroll, plan.bankroll, dice(1, session))
            system, _ = player.referee.system.begun(table)
            for bankroll, wager, staked, spin in calls:
                list(system.bets(table) or ()) if plan.system.chooses else system.stake(table)
                table.bankroll, spin.staked, spin.net = bankroll, staked, wager.net
                if wager.net:
                    (system.won if wager.net > 0 else system.lost)(table, wager)
                system.saw(table, spin)
                table._peak = max(table.peak, bankroll)

    def ours(seed: int) -> None:
        for session in range(sessions):
            quick.play(luck_of(plan.outcomes, seed, session), 100)

    ours(2)
    return median(
        timeit(bare, timer=time.process_time, number=1) / timeit(lambda: ours(1), timer=time.process_time, number=1)
        for _ in range(3)
    )


def plain_python() -> None:
    ratios = [against_a_bare_loop(draft) for draft in sorted(DRAFTS.glob("*.py"))]
    figure = f"median {median(ratios):.2f}, least {min(ratios):.2f}"
    show("Plain Python, against a bare loop", figure, "0.5 or more", median(ratios) >= 0.5)


def questions() -> None:
    terms = ("--bankroll", 100, "--spins", 100, "--exact")
    goals = "goal=" + ",".join(map(str, range(105, 205, 5)))
    one = median(simulate("martingale", *terms, "--goal", 150)["whole"] for _ in range(3))
    twenty = median(simulate("martingale", *terms, "--vary", goals)["whole"] for _ in range(3))
    show("--vary over 20 values, exact", f"{twenty / one:.1f} times one", "at most 5", twenty <= 5 * one)
    for system in ("martingale", "follow-the-colour", "labouchere"):
        terms = ("--threads", 1, "--sessions", SESSIONS // 4)
        ratio = median(
            speed(simulate(system, *terms, "--bias", "17=1/30")) / speed(simulate(system, *terms)) for _ in range(3)
        )
        show(f"A biased wheel, {system}", f"{ratio:.2f} times a fair one", "0.5 or more", ratio >= 0.5)


def best_play() -> None:
    start = [sys.executable, "-m", "croupier", "simulate", "--house", "european"]
    usual = median(watched([*start, "martingale"])[0] for _ in range(3))
    for title, terms, most in (
        ("best, 100 to 200", "--bankroll 100 --goal 200", 2),
        ("best, 1,000 to 2,000 in 100 spins", "--bankroll 1000 --goal 2000 --spins 100", 10),
    ):
        seconds, megabytes = sorted(watched([*start, "best", *terms.split()]) for _ in range(3))[1]
        figure = f"{seconds / usual:.1f} times, {megabytes:.0f} MB"
        show(title, figure, f"at most {most}, 500 MB", seconds <= most * usual and megabytes < 500)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program, mine = Path(folder, "baseline"), Path(folder, "mine.py")
        subprocess.run(
            ["gcc", "-O3", "-march=native", Path(__file__).with_name("baseline.c"), "-o", program], check=True
        )
        mine.write_text(USER_SYSTEM, encoding="utf-8")
        martingale(program)
        for system in OTHERS:
            other(program, system, system, "--sessions", SESSIONS // 10)
        for goal in (2000, 1100):
            other(program, f"bold, to a goal of {goal:,}", "bold", "--goal", goal, "--sessions", 10 * SESSIONS)
        other(program, "A user's system", str(mine), "--sessions", SESSIONS // 10)
        for name, (title, text, sessions, target) in FILES.items():
            Path(folder, name).write_text(text, encoding="utf-8")
            other(program, title, str(Path(folder, name)), "--bankroll", 5000, "--sessions", sessions, target=target)
        all_in = ("--when-short", "all-in", "--bankroll", 5000, "--sessions", 100_000)
        other(program, "That steps file, going all in", str(Path(folder, "steps.toml")), *all_in)
        first_drafts(program)
    plain_python()
    questions()
    best_play()


if __name__ == "__main__":
    main()
