"""`croupier simulate` against a hard-wired C loop, in turns. Needs gcc and the lab extra."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import psutil

TURNS, SESSIONS = 5, 1_000_000
WORK = ["--house", "european", "--bankroll", "1000", "--max-bet", "500", "--spins", "1000", "--seed", "7", "--json"]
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


def peak_megabytes(sessions: int) -> float:
    process = psutil.Popen(
        command("martingale", "--sessions", sessions), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    return peak / 1e6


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
    show("Martingale, one thread", f"{one / loop:.2f} times C", "1.0 or more", one >= loop)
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


def other(program: Path, name: str, system: str, *options: object) -> None:
    ratios = []
    for _ in range(3):
        answer = simulate(system, "--threads", 1, *options)
        if slow := [warning for warning in answer["warnings"] if "plain Python" in warning]:
            sys.exit(slow[0])
        ratios.append(speed(answer) / speed_of_c(program))
    show(name, f"{median(ratios):.2f} times C", "0.25 or more", median(ratios) >= 0.25)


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


if __name__ == "__main__":
    main()
