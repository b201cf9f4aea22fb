"""What a season costs at the stated limits, and against one with a tenth of the entries.

    python tests/benchmarks/limits.py                 each shape that matters, with its dearest command
    python tests/benchmarks/limits.py --all           every command on every shape
    python tests/benchmarks/limits.py --shapes answers churn --jobs odds review

Each job is a process of its own, timed by the CPU that it uses. It needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from long_seasons import SHAPES, long_season
from made_up import toml_of

from molehill.season.limits import MOST_BYTES, MOST_ENTRIES

MOST_MB = 1000
SAVING = """
import gc, sys, time
from pathlib import Path
from molehill.engine.replay import chance_of
from molehill.store.text.edits import add
from molehill.store.saving.season_file import SeasonFile

file = SeasonFile(Path(sys.argv[1]))
chance = chance_of(file.snapshot.timeline)
gc.freeze()  # as the app does once it has started
start = time.process_time()
clue = {"episode": chance.episode, "kind": "clue", "who": chance.season.reveal.who[0], "ratio": 2}
file.apply("a clue", lambda snapshot: add(snapshot, [clue]))
chance_of(file.snapshot.timeline, chance).odds
print(time.process_time() - start)
"""
COMMANDS = [
    "odds",
    "why",
    "why --json",
    *(f"chart --kind {kind}" for kind in ("episodes", "ranges", "surprise", "mole")),
    "check",
    "compare",
    "points",
    "export",
    "review",
    "learn",
]
SAVE = "saving a clue"
JOBS = {command: ["-m", "molehill", *command.split()] for command in COMMANDS} | {SAVE: ["-c", SAVING]}
CASES = [
    ("newcomer", "why"),
    ("tags", "learn"),
    ("attempts", "odds"),
    ("attempts", "review"),
    ("answers", "odds"),
    ("answers", "chart --kind surprise"),
    ("mixed", SAVE),
    ("mixed", "why --json"),
    ("suspicions", "why --json"),
    ("overlaps", "why --json"),
    ("crowds", "why --json"),
    ("churn", "why --json"),
    ("clashes", "why --json"),
    ("sets", "why --json"),
    ("turnover", "why --json"),
    ("cliffhangers", "why --json"),
]


def write_season(path, shape, entries):
    # One short of the limit, to leave room for the clue that is saved.
    size = path.write_bytes(toml_of(long_season(shape, entries - 1, Random(1))).encode())
    assert size < MOST_BYTES, f"{shape} takes {size} bytes"


def measure(job, path):
    """Seconds and peak MB. Saving is timed from a file that is already open, and leaves it as it was."""
    environment = os.environ | {"MOLEHILL_HOME": str(path.parent)}
    content = path.read_bytes()
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([sys.executable, *JOBS[job], path], stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            raise SystemExit(f"{job} failed on {path.name}.")
        output.seek(0)
        seconds = float(output.read()) if job == SAVE else usage.ru_utime + usage.ru_stime
    path.write_bytes(content)
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def best_of(runs, job, path):
    """Others on the machine only ever add time."""
    seconds, peaks = zip(*(measure(job, path) for _ in range(runs)), strict=True)
    return min(seconds), max(peaks)


def measure_both(folder, shape, job, runs):
    """The job at a tenth of the limit, and at the limit."""
    for entries in (MOST_ENTRIES // 10, MOST_ENTRIES):
        if not (path := folder / f"{shape}-{entries}.toml").exists():
            # A child's peak memory starts at its parent's, so this process has to stay small.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_season, path, shape, entries).result()
        yield best_of(runs, job, path)


def chosen_cases():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--shapes", nargs="+", choices=list(SHAPES), metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--jobs", nargs="+", choices=list(JOBS), metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--runs", type=int, default=1, help="of each job; the quickest counts")
    arguments = parser.parse_args()
    if arguments.all or arguments.shapes or arguments.jobs:
        return product(arguments.shapes or SHAPES, arguments.jobs or JOBS), arguments.runs
    return CASES, arguments.runs


def main():
    (cases, runs), within = chosen_cases(), True
    print(f"The bound is {MOST_MB} MB. A figure past it is bold.\n")
    print("| season | job | time | against a tenth | memory |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for shape, job in cases:
            (small, _), (seconds, peak) = measure_both(Path(folder), shape, job, runs)
            within &= peak <= MOST_MB
            memory = f"{peak:.0f} MB" if peak <= MOST_MB else f"**{peak:.0f} MB**"
            cells = [shape, job if job == SAVE else f"`{job}`", f"{seconds:.1f} s", f"{seconds / small:.1f}×"]
            print("|", " | ".join([*cells, memory]), "|", flush=True)
    return int(not within)


if __name__ == "__main__":
    sys.exit(main())
