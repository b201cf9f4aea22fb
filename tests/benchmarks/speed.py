"""Molehill's speed, each row beside its yardstick in one run.

speed.py [starts keys line log enter long commands wear] [--beside PYTHON]

PYTHON is an interpreter that has another version of Molehill installed, which then takes turns with this one.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
if os.name != "posix":
    sys.exit("This benchmark needs a POSIX pseudo-terminal.")

from made_up import TWELVE, any_season, toml, toml_of  # noqa: E402
from terminal import Terminal  # noqa: E402

import molehill  # noqa: E402

STARTS, PRESSES, RUNS = 15, 40, 9
UP, DOWN, BACKSPACE, ENTER = "\x1b[A", "\x1b[B", "\x7f", "\r"
HOME, END, DELETE, ESCAPE = "\x1b[H", "\x1b[F", "\x1b[3~", "\x1b"
BRAILLE = "[\u2801-\u28ff]"
THIS, OTHER = "this", "other"
pythons = {THIS: sys.executable}
# By name for a yardstick, and by name and version for Molehill.
samples = defaultdict(list)


def bare(kind):
    return Terminal(sys.executable, HERE / "bare_apps.py", kind)


def season_of(folder, entries, reveal=False):
    """Twelve candidates and eight episodes, with every kind of evidence."""
    path = Path(folder) / f"{entries}.toml"
    path.write_text(toml_of(any_season(Random(1), entries, twists=False, reveal=reveal)), "utf-8")
    return path


def command(version, *words):
    return pythons[version], "-m", "molehill", *words


def app(path, version=THIS):
    """Each version gets a file and a home of its own, and opens it at the last episode."""
    os.environ["MOLEHILL_HOME"] = str(own_copy(path, version).with_suffix(".home"))
    return Terminal(*command(version, shutil.copy(path, own_copy(path, version)), "--episode", "8"))


def own_copy(path, version):
    return path.with_stem(f"{path.stem} {version}")


@contextmanager
def running(**paths):
    """The app on each file in each version, by name and version, once all are at rest."""
    with ExitStack() as stack:
        terminals = {
            (name, version): stack.enter_context(app(path, version))
            for name, path in paths.items()
            for version in pythons
        }
        ready(*terminals.values())
        yield terminals


def ready(*terminals):
    for terminal in terminals:
        terminal.seconds_until("Lars")
        terminal.settle(1.5)


def measure_starts(usual):
    for _ in range(STARTS):
        with bare("first") as terminal:
            samples["bare start"].append(terminal.seconds_until("Lars"))
        for version in pythons:
            with app(usual, version) as terminal:
                samples["candidates", version].append(terminal.seconds_until("Lars"))
                samples["chart", version].append(terminal.seconds_until(BRAILLE))


def measure_keys(usual, large):
    with bare("keys") as plain, running(letter=usual, large_letter=large) as terminals:
        ready(plain)
        for version in pythons:
            terminals["letter", version].press(END + HOME)
        for number in range(PRESSES):
            key = UP if number // 11 % 2 else DOWN
            samples["bare cursor"].append(plain.press(key))
            for version in pythons:
                samples["cursor", version].append(terminals["letter", version].press(key))
        plain.press("\t")
        for terminal in terminals.values():
            terminal.press("s")
        for number in range(PRESSES):
            for name, terminal in {"bare letter": plain, **terminals}.items():
                samples[name].append(terminal.press("abcdefghi"[number % 9]))
                terminal.press(BACKSPACE)


def measure_line(usual, large):
    """Only this version has the line. Each timed letter ends a fact, so it has a preview of the chances."""
    with bare("keys") as plain, app(usual) as line, app(large) as large_line:
        ready(plain, line, large_line)
        plain.press("\t")
        for name, terminal, path in (("line", line, usual), ("large_line", large_line, large)):
            still_in = molehill.replay(molehill.load(path)).now.game.playing[0]
            terminal.press(ENTER)
            terminal.press(f"{still_in} verspeelt 1")
            for number in range(PRESSES):
                samples["bare line"].append(plain.press(str(number % 10)))
                samples[name, THIS].append(terminal.press(str(number % 10)))
                plain.press(BACKSPACE)
                terminal.press(BACKSPACE)


def measure_log(usual, large):
    """A whole season's facts into a new file, and then once more, when all are skipped."""
    for name, source in (("log", usual), ("large_log", large)):
        lines = subprocess.check_output(command(THIS, "export", source, "--format", "lines"))
        for _ in range(RUNS):
            measure_process((f"{name}_odds", THIS), *command(THIS, "odds", source))
            (path := source.with_stem("logged")).write_text(toml(candidates=TWELVE), "utf-8")
            for turn in (name, f"{name}_again"):
                started = perf_counter()
                subprocess.run(command(THIS, "log", path), input=lines, stdout=subprocess.DEVNULL, check=True)
                samples[turn, THIS].append(perf_counter() - started)


def measure_enter(usual, large):
    paths = {"enter": usual, "large_enter": large}
    with bare("chart") as plain, running(**paths) as terminals:
        ready(plain)
        plain.press(ENTER)
        for _ in range(PRESSES):
            samples["bare chart"].append(plain.press(ENTER))
            for (name, version), terminal in terminals.items():
                path = own_copy(paths[name], version)
                before, entries = path.stat().st_size, molehill.load(path).log
                terminal.press(
                    f"s{next(entry for entry in reversed(entries) if entry.kind == 'test').exempt[0]}"
                )
                samples[name, version].append(terminal.press(ENTER))
                assert path.stat().st_size > before
                terminal.press("u")


def measure_long(long):
    with running(long=long) as terminals:
        for terminal in terminals.values():
            terminal.press("\t" + END)
        for _ in range(RUNS):
            for (_, version), terminal in terminals.items():
                path = own_copy(long, version)
                terminal.press(HOME)
                terminal.press(END)
                samples["delete", version].append(terminal.seconds_until("Deleted", after=DELETE))
                terminal.settle()
                assert path.stat().st_size < long.stat().st_size
                terminal.press("u")
                terminal.settle()
                terminal.press("x")
                samples["learn", version].append(terminal.seconds_until("Learned from", after="l"))
                terminal.press(ESCAPE)
                terminal.settle()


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
    jobs = {"odds": ("odds", usual), "large_odds": ("odds", large), "huge_odds": ("odds", huge)}
    jobs |= {"large_why": ("why", large, "--json"), "huge_why": ("why", huge, "--json")}
    for _ in range(RUNS):
        measure_process("imports", sys.executable, "-c", "import numpy; from pydantic import BaseModel")
        for (name, words), version in product(jobs.items(), pythons):
            measure_process((name, version), *command(version, *words))
    for (name, words), version in product(jobs.items(), pythons):
        samples[f"{name}_memory", version].append(peak_megabytes(*command(version, *words)))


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


# What is measured and its samples, the yardstick and its samples, and the bound.
ROWS = [
    ("start until the candidates show", "candidates", "a bare Textual app's first frame", "bare start", 2.2),
    ("start until the chart shows", "chart", "the same", "bare start", 3),
    ("a cursor key until painted", "cursor", "that key in a bare table", "bare cursor", 4),
    ("a letter in the form, with its preview", "letter", "that key in a bare input", "bare letter", 4),
    ("that letter at 1,500 entries", "large_letter", "the same", "bare letter", 4),
    ("a letter in the line, with its preview", "line", "the same", "bare line", 4),
    ("that letter at 1,500 entries", "large_line", "the same", "bare line", 4),
    ("Enter until saved and painted", "enter", "a bare app redrawing a 10×150 chart", "bare chart", 1.5),
    ("that Enter at 1,500 entries", "large_enter", "at 150", ("enter", THIS), 3),
    ("deleting the oldest of 3,000 entries", "delete", "the other version", ("delete", OTHER), 1),
    ("`x` `l` at 3,000 entries", "learn", "the other version", ("learn", OTHER), 1),
    ("`molehill odds`, whole process", "odds", "importing numpy and pydantic", "imports", 2),
    ("`log` of that season's facts", "log", "`odds` on it", ("log_odds", THIS), 2),
    ("`log` of them at 1,500 entries", "large_log", "`odds` on it", ("large_log_odds", THIS), 4),
    ("that `log` once more", "large_log_again", "the same", ("large_log_odds", THIS), 4),
    ("`why --json` at 1,500 entries", "large_why", "the other version", ("large_why", OTHER), 0.8),
    ("`odds` at 15,000 entries: time", "huge_odds", "at 1,500", ("large_odds", THIS), 12),
    ("`odds` at 15,000 entries: memory", "huge_odds_memory", "at 1,500", ("large_odds_memory", THIS), 12),
    ("`why --json` at 15,000 entries: time", "huge_why", "at 1,500", ("large_why", THIS), 12),
    ("`why --json` at 15,000 entries: memory", "huge_why_memory", "at 1,500", ("large_why_memory", THIS), 12),
]


def print_table():
    print("| what | this version | the other | against | its median | ratio | at most |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for what, name, against, yardstick, limit in ROWS:
        if not samples[name, THIS]:
            continue
        medians = [samples[key] and median(samples[key]) for key in ((name, THIS), (name, OTHER), yardstick)]
        ours, other, theirs = (
            "" if not each else f"{each:.0f} MB" if "memory" in name else f"{each * 1000:,.1f} ms"
            for each in medians
        )
        ratio = medians[2] and medians[0] / medians[2]
        verdict = f"{ratio:.2f}×{' MISSED' * (ratio > limit)}" if ratio else ""
        print(f"| {what} | {ours} | {other} | {against} | {theirs} | {verdict} | {limit}× |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--beside")
    arguments = parser.parse_args()
    pythons |= {OTHER: arguments.beside} if arguments.beside else {}
    # As any installer does, and as was done for the libraries on the other side of each ratio.
    for python in pythons.values():
        code = "import compileall, molehill; compileall.compile_dir(molehill.__path__[0], quiet=1)"
        subprocess.run([python, "-c", code], check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MOLEHILL_HOME"] = folder
        usual, large, huge = (season_of(folder, entries) for entries in (150, 1_500, 15_000))
        parts = {
            "starts": lambda: measure_starts(usual),
            "keys": lambda: measure_keys(usual, large),
            "line": lambda: measure_line(usual, large),
            "log": lambda: measure_log(usual, large),
            "enter": lambda: measure_enter(usual, large),
            "long": lambda: measure_long(season_of(folder, 3_000, reveal=True)),
            "commands": lambda: measure_commands(usual, large, huge),
        }
        wanted = arguments.parts or [*parts, "wear"]
        for name in filter(parts.__contains__, wanted):
            parts[name]()
        print_table()
        if "wear" in wanted:
            report_wear(usual)
