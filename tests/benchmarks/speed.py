"""Molehill's speed, each row beside its yardstick in one run: speed.py [starts keys enter commands wear]"""

import compileall
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
if os.name != "posix":
    sys.exit("This benchmark needs a POSIX pseudo-terminal.")

from made_up import any_season, toml_of  # noqa: E402
from terminal import Terminal  # noqa: E402

import molehill  # noqa: E402

STARTS, PRESSES, RUNS = 15, 40, 9
UP, DOWN, BACKSPACE, ENTER = "\x1b[A", "\x1b[B", "\x7f", "\r"
HOME, END = "\x1b[H", "\x1b[F"
BRAILLE = "[\u2801-\u28ff]"
MOLEHILL = (sys.executable, "-m", "molehill")
samples = defaultdict(list)


def bare(kind):
    return Terminal(sys.executable, HERE / "bare_apps.py", kind)


def season_of(folder, entries):
    """Twelve candidates and eight episodes, with every kind of evidence. It opens at its last episode."""
    path = Path(folder) / f"{entries}.toml"
    path.write_text(toml_of(any_season(Random(1), entries, twists=False, reveal=False)), "utf-8")
    return path


def app(path):
    return Terminal(*MOLEHILL, path, "--episode", "8")


def measure_starts(usual):
    for _ in range(STARTS):
        with bare("first") as terminal:
            samples["bare start"].append(terminal.seconds_until("Lars"))
        with app(usual) as terminal:
            samples["candidates"].append(terminal.seconds_until("Lars"))
            samples["chart"].append(terminal.seconds_until(BRAILLE))


def ready(*terminals):
    for terminal in terminals:
        terminal.seconds_until("Lars")
        terminal.settle(1.5)


def measure_keys(usual, large):
    with bare("keys") as plain, app(usual) as mine, app(large) as big:
        ready(plain, mine, big)
        mine.press(END + HOME)
        for number in range(PRESSES):
            key = UP if number // 11 % 2 else DOWN
            samples["bare cursor"].append(plain.press(key))
            samples["cursor"].append(mine.press(key))
        for terminal, key in ((plain, "\t"), (mine, "s"), (big, "s")):
            terminal.press(key)
        for number in range(PRESSES):
            for name, terminal in (("bare letter", plain), ("letter", mine), ("large letter", big)):
                samples[name].append(terminal.press("abcdefghi"[number % 9]))
                terminal.press(BACKSPACE)


def measure_enter(usual, large):
    with bare("chart") as plain, app(usual) as mine, app(large) as big:
        ready(plain, mine, big)
        plain.press(ENTER)
        for _ in range(PRESSES):
            samples["bare chart"].append(plain.press(ENTER))
            for name, terminal, path in (("enter", mine, usual), ("large enter", big, large)):
                before, entries = path.stat().st_size, molehill.load(path).log
                terminal.press(
                    f"s{next(entry for entry in reversed(entries) if entry.kind == 'test').exempt[0]}"
                )
                samples[name].append(terminal.press(ENTER))
                assert path.stat().st_size > before
                terminal.press("u")


def measure_process(name, *command):
    started = perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    assert process.wait() == 0
    samples[name].append(perf_counter() - started)


def peak_megabytes(*command):
    """From a small parent, since a child's peak starts at its parent's size."""
    code = "from resource import *; from subprocess import *; import sys; "
    code += "run(sys.argv[1:], stdout=DEVNULL); print(getrusage(RUSAGE_CHILDREN).ru_maxrss)"
    peak = int(subprocess.check_output([sys.executable, "-c", code, *command]))
    return peak / 1024 ** (1 + (sys.platform == "darwin"))


def measure_commands(usual, large, huge):
    for _ in range(RUNS):
        measure_process("imports", sys.executable, "-c", "import numpy; from pydantic import BaseModel")
        for name, path in (("odds", usual), ("large odds", large), ("huge odds", huge)):
            measure_process(name, *MOLEHILL, "odds", path)
    for name, path in (("large memory", large), ("huge memory", huge)):
        samples[name].append(peak_megabytes(*MOLEHILL, "odds", path))


def report_wear(usual):
    with app(usual) as terminal:
        ready(terminal)
        for keys in ("w", "\x1b[C\x1b[C", "\x1b[C\x1b[C", "\x1b"):
            terminal.press(keys)
            terminal.settle()
        sizes = []
        for _ in range(110):
            terminal.press(f"s{ENTER}u" * 10)
            sizes.append(terminal.megabytes())
        print(f"\nMemory: {sizes[9]:.0f} MB, and {sizes[-1]:.0f} MB after 1,000 more edits and undos.")
        terminal.settle()
        if (before := terminal.cpu_seconds()) is not None:
            sleep(10)
            print(f"Idle: {(terminal.cpu_seconds() - before) / 10:.1%} of one core.")


ROWS = [
    ("start until the candidates show", "candidates", "a bare Textual app's first frame", "bare start", 1.8),
    ("start until the chart shows", "chart", "the same", "bare start", 2.5),
    ("a cursor key until painted", "cursor", "that key in a bare table", "bare cursor", 3),
    ("a letter in the form, with its preview", "letter", "that key in a bare input", "bare letter", 3),
    ("that letter at 1,500 entries", "large letter", "the same", "bare letter", 3),
    ("Enter until saved and painted", "enter", "a bare app redrawing a 10×150 chart", "bare chart", 1.5),
    ("that Enter at 1,500 entries", "large enter", "at 150", "enter", 3),
    ("`molehill odds`, whole process", "odds", "importing numpy and pydantic", "imports", 2),
    ("`odds` at 15,000 entries: time", "huge odds", "at 1,500", "large odds", 11),
    ("`odds` at 15,000 entries: memory", "huge memory", "at 1,500", "large memory", 11),
]


def print_table():
    print("| what | against | medians | ratio | at most |\n|---|---|--:|--:|--:|")
    for what, mine, against, theirs, limit in ROWS:
        if not samples[mine]:
            continue
        ours, other = median(samples[mine]), median(samples[theirs])
        figures = (
            f"{ours:.0f} / {other:.0f} MB"
            if "memory" in mine
            else f"{ours * 1000:,.1f} / {other * 1000:,.1f} ms"
        )
        ratio = f"{ours / other:.2f}×{' MISSED' * (ours > limit * other)}"
        print(f"| {what} | {against} | {figures} | {ratio} | {limit}× |")


if __name__ == "__main__":
    # As any installer does, and as was done for the libraries on the other side of each ratio.
    compileall.compile_dir(Path(molehill.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MOLEHILL_HOME"] = folder
        usual, large, huge = (season_of(folder, entries) for entries in (150, 1_500, 15_000))
        parts = {
            "starts": lambda: measure_starts(usual),
            "keys": lambda: measure_keys(usual, large),
            "enter": lambda: measure_enter(usual, large),
            "commands": lambda: measure_commands(usual, large, huge),
        }
        wanted = sys.argv[1:] or [*parts, "wear"]
        for name in filter(parts.__contains__, wanted):
            parts[name]()
        print_table()
        if "wear" in wanted:
            report_wear(usual)
