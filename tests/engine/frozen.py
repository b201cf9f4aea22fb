"""The odds and `why --json` of version 2.3.0, which every later engine must give too.

`python tests/engine/frozen.py` writes them anew with whichever Molehill that Python has installed.
"""

import io
import json
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from random import Random

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from made_up import TWELVE, any_season, clue, entry, toml_of  # noqa: E402

from molehill.cli.main import main  # noqa: E402

RESULTS = HERE / "frozen.json"
_WORDS = ("text", "note", "title")


def random_season(seed, entries=48):
    """With every twist, certainties, priors and trust. No clue tells of the same event as a fact."""
    random = Random(seed)
    data = any_season(random, entries, TWELVE[: random.randint(6, 12)])
    cast = data["candidates"]
    for _ in range(entries // 8):
        by, who = random.sample(cast, 2)
        more = entry("suspicion", random.randint(1, 8), by=by, who=who)
        data["log"].insert(random.randrange(len(data["log"])), more)
    if seed % 3 == 0:
        data["log"].insert(0, clue(cast[1], 0, random.randint(1, 4)))
    if seed % 2:
        data["trust"] = {"egoism": 0.6, "money": 1.5, "answer": 0.8, "split": 0}
    if seed % 4 == 0:
        data["priors"] = {cast[0]: "30%"}
    for raw in data["log"]:
        if raw["kind"] == "clue":
            raw["task"] = "Hunches"
    return data


def seasons():
    """The text of each, by name. The Lighthouse's clues get a task of their own."""
    examples = sorted((HERE.parent.parent / "seasons").glob("*.toml"))
    texts = {path.stem: path.read_text("utf-8") for path in examples}
    entries = texts["lighthouse"].split("[[log]]")
    texts["lighthouse"] = "[[log]]".join(
        each.replace('task = "', 'task = "Hunch: ') if 'kind = "clue"' in each else each for each in entries
    )
    return texts | {f"random {seed}": toml_of(random_season(seed)) for seed in range(12)}


def results_of(path):
    """By command, with a flat list of values for each key."""
    results = {}
    for command in ("odds", "why", "learn"):
        with redirect_stdout(io.StringIO()) as output:
            status = main([command, str(path), "--json"])
        if status == 0:
            results[command] = {
                key: list(_values(value)) for key, value in json.loads(output.getvalue()).items()
            }
    return results


def _values(data):
    if isinstance(data, dict):
        data = [value for key, value in sorted(data.items()) if key not in _WORDS]
    elif isinstance(data, list) and data and isinstance(data[0], dict) and "entry" in data[0]:
        # Rounding decides the order of entries that are equally strong.
        data = sorted(data, key=lambda row: (row["entry"], row["tag"]))
    if isinstance(data, list):
        for each in data:
            yield from _values(each)
    else:
        yield float(f"{data:.9g}") if isinstance(data, float) else data


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        lines = []
        for name, text in seasons().items():
            (path := Path(folder) / "season.toml").write_text(text, "utf-8")
            lines.append(f"{json.dumps(name)}:{json.dumps(results_of(path), separators=(',', ':'))}")
    RESULTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
