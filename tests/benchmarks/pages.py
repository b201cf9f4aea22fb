"""The notebook's pages and the pool's commands, each beside `odds` on the same season: pages.py"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from made_up import TWELVE, any_season, toml, toml_of

RUNS = 7
JOBS = ["odds {}", "notebook {}", "notebook {} Bo", "notebook {} --search bo", "recap {}", "why {}"]
JOBS += [
    "export {} --standings",
    "export {} --format lines",
    "log empty.toml --from {} --episode 8 --dry-run",
]


def seconds(words):
    started = perf_counter()
    subprocess.run([sys.executable, "-m", "molehill", *words], stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["MOLEHILL_HOME"] = folder
        Path("empty.toml").write_text(toml(candidates=TWELVE), "utf-8")
        ratios = {job: [] for job in JOBS}
        for entries in (150, 1_500):
            Path("s.toml").write_text(
                toml_of(any_season(Random(2), entries, twists=False, reveal=False)), "utf-8"
            )
            runs = [{job: seconds(job.format("s.toml").split()) for job in JOBS} for _ in range(RUNS)]
            for job in JOBS:
                ratios[job].append(median(run[job] for run in runs) / median(run[JOBS[0]] for run in runs))
        os.chdir(Path(__file__).parent)
    print("| against `odds` | 150 entries | 1,500 |\n|---|--:|--:|")
    for job in JOBS[1:]:
        print(f"| `{job.format('FILE')}` | {' | '.join(f'{ratio:.2f}×' for ratio in ratios[job])} |")
