"""How far the figures of `molehill rates` move when the constants that set its resolution are made finer.

    python tests/benchmarks/rates_constants.py

The finer fits come from an edited copy of the package. The tables are invented, in shapes of every kind.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import molehill

FINER = {
    "AXIS_SIZE": "49",
    "NEGLIGIBLE": "1e-8",
    "TABULATED": "SinhAxis(-600, 600, 0, 4, size=401)",
    "POINTS_PER_DEVIATION": "3",
    "TAIL_POINTS": "4",
    "CASES": "40_000",
    "LEAST_CASES": "2000",
    "BIN_EDGES": "np.linspace(-9, 9, 73)",
    "LOGIT_STEP": "0.2",
}
MODELS = {"one level": [], "two levels": ["--by", "group"], "regression": ["--against", "age"]}
TABLES = 20


def finer_copy(folder):
    package = shutil.copytree(Path(molehill.__file__).parent, folder / "molehill")
    edits = 0
    for path in (package / "rates").glob("*.py"):
        constants = rf"(?m)^({'|'.join(FINER)}) = .*"
        text, count = re.subn(
            constants, lambda found: f"{found[1]} = {FINER[found[1]]}", path.read_text("utf-8")
        )
        path.write_text(text, "utf-8")
        edits += count
    assert edits == len(FINER)


def invent(path, seed):
    random = np.random.default_rng(seed)
    rows, most_trials, kappa, tau = np.exp(
        random.uniform(np.log([4, 2, 1, 1]), np.log([300, 2000, 1e3, 1e3]))
    )
    rows, mu = int(rows), random.uniform(0.05, 0.95)
    groups = random.integers(random.integers(rows // 2) + 1, size=rows)
    means = random.beta(mu * tau, (1 - mu) * tau, rows).clip(1e-6, 1 - 1e-6)[groups]
    trials = random.integers(int(most_trials) + 1, size=rows)
    hits = random.binomial(trials, random.beta(means * kappa, (1 - means) * kappa))
    cells = zip(range(rows), groups, random.lognormal(3, 0.5, rows), hits, trials, strict=True)
    path.write_text(
        "name,group,age,hits,trials\n" + "".join("P{},{},{},{},{}\n".format(*row) for row in cells)
    )


def figures(table, options, **settings):
    """The medians and interval ends of all rates, and all chances."""
    command = [sys.executable, "-m", "molehill", "rates", table, "--json", "--compare", "P0", "P1", *options]
    result = json.loads(subprocess.check_output(command, env=os.environ | settings))
    groups = [group for _, group in sorted(result["groups"].items())]
    intervals = [result["mu"], *groups, *sorted(result["players"], key=lambda player: player["name"])]
    chances = [result["compare"]["chance"], result.get("chance_positive", 0)]
    return (
        [each[end] for each in intervals for end in ("median", "lo", "hi")],
        chances + [group["chance_highest"] for group in groups],
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        finer_copy(Path(folder))
        table = Path(folder) / "table.csv"
        for name, options in MODELS.items():
            gaps = []
            for seed in range(TABLES):
                invent(table, seed)
                both = zip(figures(table, options), figures(table, options, PYTHONPATH=folder), strict=True)
                gaps.append([np.abs(np.subtract(usual, finer)).max() for usual, finer in both])
            rates, chances = np.max(gaps, axis=0)
            print(f"{name:<12} rates move by at most {rates:.4f}, and chances by {chances:.4f}", flush=True)


if __name__ == "__main__":
    main()
