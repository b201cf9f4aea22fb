"""What each shape of season costs at the stated limits, and against a tenth of the entries.

    python tests/benchmarks/limits.py [SHAPE…] [--only JOB…]

Each job is a process of its own, timed by the CPU that it uses. It needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from long_seasons import SHAPES, long_season
from made_up import toml_of

from molehill.season.limits import MOST_BYTES, MOST_ENTRIES

MOST_RATIO, MOST_SECONDS, MOST_MB = 12, 10, 300
SAVING = """
import sys, time
from pathlib import Path
from molehill.analysis.chance import chance_of
from molehill.store.edits import add
from molehill.store.season_file import SeasonFile

file = SeasonFile(Path(sys.argv[1]))
chance = chance_of(file.snapshot.timeline)
start = time.process_time()
clue = {"episode": chance.episode, "kind": "clue", "who": chance.season.reveal.who[0], "ratio": 2}
file.apply("a clue", lambda snapshot: add(snapshot, [clue]))
chance_of(file.snapshot.timeline, chance).odds
print(time.process_time() - start)
"""
JOBS = {
    "odds": ["-m", "molehill", "odds"],
    "why": ["-m", "molehill", "why"],
    "why --json": ["-m", "molehill", "why", "--json"],
    "ranges": ["-m", "molehill", "chart", "--kind", "ranges"],
    "surprise": ["-m", "molehill", "chart", "--kind", "surprise"],
    "check": ["-m", "molehill", "check"],
    "review": ["-m", "molehill", "review"],
    "learn": ["-m", "molehill", "learn"],
    "save": ["-c", SAVING],
}


def measure(job, path):
    """Seconds and peak MB. Saving is timed from a file that is already open."""
    environment = os.environ | {"MOLEHILL_HOME": str(path.parent), "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([sys.executable, *JOBS[job], path], stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            raise SystemExit(f"{job} failed on {path.name}.")
        output.seek(0)
        seconds = float(output.read()) if job == "save" else usage.ru_utime + usage.ru_stime
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    parser.add_argument("--only", nargs="+", default=list(JOBS), choices=list(JOBS))
    arguments, within = parser.parse_args(), True
    print("Each cell: seconds at the limits / times those for a tenth of the entries / peak MB.")
    print(f"The bounds are {MOST_SECONDS} / {MOST_RATIO}× / {MOST_MB}, and a cell past one is bold.\n")
    print("| shape | " + " | ".join(arguments.only) + " |\n|---|" + "--:|" * len(arguments.only))
    for shape in arguments.shapes:
        with tempfile.TemporaryDirectory() as folder:
            paths = [
                Path(folder, f"{shape}-{entries}.toml") for entries in (MOST_ENTRIES // 10, MOST_ENTRIES)
            ]
            for path, entries in zip(paths, (MOST_ENTRIES // 10, MOST_ENTRIES), strict=True):
                # One short of the limit, to leave room for the clue that is saved.
                size = path.write_bytes(toml_of(long_season(shape, entries - 1, Random(1))).encode())
                assert size < MOST_BYTES, f"{shape} takes {size} bytes"
            cells = []
            for job in arguments.only:
                (small, _), (seconds, peak) = (measure(job, path) for path in paths)
                is_within = seconds <= MOST_SECONDS and seconds / small <= MOST_RATIO and peak <= MOST_MB
                cell = f"{seconds:.1f} / {seconds / small:.0f}× / {peak:.0f}"
                cells.append(cell if is_within else f"**{cell}**")
                within &= is_within
        print(f"| {shape} | " + " | ".join(cells) + " |", flush=True)
    return int(not within)


if __name__ == "__main__":
    sys.exit(main())
