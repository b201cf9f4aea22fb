"""The processor time of `molehill rates`, as whole processes, beside importing numpy and beside PyMC.

    python tests/benchmarks/rates.py [--pymc PYTHON] [--growth]

PyMC is no dependency. It runs if this Python has it, or in the one that --pymc names.
"""

import argparse
import csv
import importlib.util
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

SURVIVOR = Path(__file__).resolve().parents[3] / "shared" / "data" / "survivor" / "hit_rates_us_1_39.csv"
MODELS = {"one level": [], "two levels": ["--by", "group"], "regression": ["--against", "age"]}
# One core, and with compiled modules kept, as they are in any installation.
SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}

PYMC_ONE_LEVEL = """
import csv, json, sys
import numpy as np, pymc as pm

rows = list(csv.DictReader(open(sys.argv[1], encoding="utf-8")))
hits, trials = (np.array([int(row[key]) for row in rows]) for key in ("hits", "trials"))
with pm.Model():
    mu, kappa = pm.Uniform("mu", 0, 1), pm.LogNormal("kappa", np.log(10), 1.5)
    p = pm.Beta("p", mu * kappa, (1 - mu) * kappa, shape=len(rows))
    pm.Binomial("hits", trials, p, observed=hits)
    draws = int(sys.argv[2])
    trace = pm.sample(draws, tune=draws, chains=4, cores=1, random_seed=1, progressbar=False)
rates = np.asarray(trace.posterior["p"]).reshape(-1, len(rows))
ends = np.quantile(rates, [0.5, 0.025, 0.975], axis=0).T.tolist()
print(json.dumps({"version": pm.__version__, "players": sorted(zip(hits.tolist(), trials.tolist(), ends))}))
"""


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command):
    start = processor_seconds()
    done = subprocess.run(list(map(str, command)), env=os.environ | SETTINGS, capture_output=True, check=True)
    return processor_seconds() - start, done.stdout


def rates(table, *options):
    return [sys.executable, "-m", "molehill", "rates", table, *options]


def invent(path, rows, most_trials, group_size):
    random = np.random.default_rng(1)
    groups, ages = np.arange(rows) // group_size, random.normal(35, 10, rows)
    means = random.beta(20, 12, groups[-1] + 1)[groups]
    trials = random.integers(1, most_trials + 1, rows)
    hits = random.binomial(trials, random.beta(20 * means, 20 * (1 - means)))
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "group", "age", "hits", "trials"])
        writer.writerows(zip((f"P{row}" for row in range(rows)), groups, ages, hits, trials, strict=True))
    return path


def beside_numpy(table):
    """The commands take turns, so that a busy spell slows them all alike."""
    commands = {"import numpy": [sys.executable, "-c", "import numpy"]}
    commands |= {name: rates(table, *options) for name, options in MODELS.items()}
    commands["as JSON"] = rates(table, "--json")
    rounds = [{name: timed(command)[0] for name, command in commands.items()} for _ in range(15)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in commands}
    for name, seconds in medians.items():
        print(f"{name:<14}{seconds:7.3f} s {seconds / medians['import numpy']:6.2f} × import numpy")
    return medians["one level"]


def beside_pymc(python, table, our_seconds):
    timed([python, "-c", PYMC_ONE_LEVEL, table, 20])  # Warms its compile cache.
    seconds, output = timed([python, "-c", PYMC_ONE_LEVEL, table, 1000])
    theirs = json.loads(output.splitlines()[-1])
    ours = {
        (player["hits"], player["trials"]): [player["median"], player["lo"], player["hi"]]
        for player in json.loads(timed(rates(table, "--json"))[1])["players"]
    }
    gap = max(np.abs(np.subtract(ends, ours[hits, trials])).max() for hits, trials, ends in theirs["players"])
    print(f"PyMC {theirs['version']:<9}{seconds:7.1f} s {seconds / our_seconds:6.0f} × one level")
    print(f"Its medians and interval ends differ from Molehill's by at most {gap:.3f}.")


def growth(folder):
    print(f"\n{'rows':>8}" + "".join(f"{name:>14}" for name in MODELS))
    for rows in (500, 5_000):
        table = invent(folder / "growth.csv", rows, 500, 25)
        times = [timed(rates(table, "--csv", *options))[0] for options in MODELS.values()]
        print(f"{rows:>8,}" + "".join(f"{seconds:12.2f} s" for seconds in times), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pymc", metavar="PYTHON", help="a Python that has PyMC")
    parser.add_argument("--growth", action="store_true", help="also time tables of up to 5,000 rows")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table = SURVIVOR if SURVIVOR.exists() else invent(Path(folder) / "players.csv", 702, 14, 8)
        print("702 Survivor players" if table is SURVIVOR else "702 invented players")
        seconds = beside_numpy(table)
        if python := arguments.pymc or (importlib.util.find_spec("pymc") and sys.executable):
            beside_pymc(python, table, seconds)
        else:
            print("PyMC is not installed here: name a Python that has it with --pymc.")
        if arguments.growth:
            growth(Path(folder))


if __name__ == "__main__":
    main()
