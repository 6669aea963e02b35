"""`audit` on long files, from the path to the verdict, beside the barest Python that splits and counts the same file.

python benchmarks/audit.py
"""

import json
import random
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from croupier.lab import audit, read_spins, replay, replaying
from croupier.rules.wheel import colour, commonest_wheel

MILLION = 1_000_000
TURNS = 3
START = datetime(2020, 1, 1)


def split_words(path: Path) -> Counter[str]:
    return Counter(path.read_text().split())


def split_commas(path: Path) -> Counter[str]:
    return Counter(path.read_text().split(","))


def split_lines(path: Path) -> Counter[str]:
    return Counter(line.split(",")[1] for line in path.read_text().splitlines())


def split_quoted(path: Path) -> Counter[str]:
    return Counter(line.split('","')[1] for line in path.read_text().splitlines())


def parse_lines(path: Path) -> Counter[str]:
    return Counter(json.loads(line)["number"] for line in path.read_text().splitlines())


@dataclass(frozen=True)
class Shape:
    name: str
    header: str
    spin: Callable[[int, str], str]
    baseline: Callable[[Path], Counter[str]]

    def write(self, path: Path, spins: int) -> Path:
        pockets = random.Random(spins).choices(commonest_wheel().pockets, k=spins)
        with path.open("w") as file:
            file.write(self.header)
            file.writelines(map(self.spin, range(spins), pockets))
        return path


def when(index: int) -> datetime:
    return START + timedelta(seconds=45 * index)


LIST = Shape("one a line", "", lambda _, pocket: f"{pocket}\n", split_words)
# The counter has a fixed width, so that ten times the spins are ten times the bytes.
TABLE = Shape("CSV with a counter", "round,number,colour\n", lambda at, n: f"{at:07},{n},{colour(n)}\n", split_lines)
SHAPES = (
    LIST,
    Shape("one line of commas", "", lambda _, pocket: f"{pocket},", split_commas),
    TABLE,
    Shape("CSV with ISO times", "time,number,colour\n", lambda at, n: f"{when(at)},{n},{colour(n)}\n", split_lines),
    Shape(
        "CSV with local dates",
        "time,number,colour\n",
        lambda at, pocket: f"{when(at):%d/%m/%Y %H:%M:%S},{pocket},{colour(pocket)}\n",
        split_lines,
    ),
    Shape(
        "CSV, fully quoted", '"round","number","colour"\n', lambda at, n: f'"{at}","{n}","{colour(n)}"\n', split_quoted
    ),
    Shape("JSON Lines", "", lambda at, pocket: f'{{"round": {at}, "number": "{pocket}"}}\n', parse_lines),
)


def audited(path: Path) -> Counter[str]:
    return Counter(audit(read_spins(path)).counts)


def replayed(system: str, path: Path) -> None:
    """With a bankroll that lasts, and without the comparison with fair wheels."""
    with patch.object(replaying, "fair_finals", return_value=np.zeros(1, np.int64)):
        spins = read_spins(path)
        assert replay(system, spins, house="european", bankroll=10**10).spins == len(spins)


def best_times(*jobs: Callable[[], object]) -> Iterator[float]:
    """Each job's least CPU time, taking turns."""
    turns = [[timed(job) for job in jobs] for _ in range(TURNS)]
    return map(min, zip(*turns, strict=True))


def timed(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    audited(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MILLION


def report(measure: str, ours: float, base: float, unit: str, most: float) -> None:
    verdict = "met" if ours / base <= most else "MISSED"
    print(f"  {measure}: {ours:.2f} / {base:.2f} {unit} = {ours / base:.1f} (target: at most {most}) {verdict}")


def main(folder: Path) -> None:
    print("A million spins: audit / bare split-and-count")
    for shape in SHAPES:
        path = shape.write(folder / "short", MILLION)
        assert audited(path) <= shape.baseline(path), "the counts differ"
        report(shape.name, *best_times(partial(audited, path), partial(shape.baseline, path)), "s", 4)
    print("Ten million spins / a million (10 is linear, and a tenth is allowed for noise)")
    for shape in (LIST, TABLE):
        long, short = shape.write(folder / "long", 10 * MILLION), shape.write(folder / "short", MILLION)
        report(f"{shape.name}, time", *best_times(partial(audited, long), partial(audited, short)), "s", 11)
        report(f"{shape.name}, memory", peak_megabytes(long), peak_megabytes(short), "MB", 11)
    print("Ten million spins: replay / audit")
    long = LIST.write(folder / "long", 10 * MILLION)
    for system in ("martingale", "two-dozens", "repeaters"):
        report(system, *best_times(partial(replayed, system, long), partial(audited, long)), "s", 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
