"""Makes each number marked "Tuned" in rates/models a third smaller and a half larger, and prints what moves.

    python tests/benchmarks/rates_constants.py

The change is the largest in any rate, end of an interval or chance, over invented tables of six shapes.
"""

import ast
import sys
import types
from graphlib import TopologicalSorter
from pathlib import Path

import numpy as np

import molehill.rates.models

PACKAGE = "molehill.rates.models"
SOURCES = {
    path.stem: path.read_text("utf-8") for path in Path(molehill.rates.models.__path__[0]).glob("[a-z]*.py")
}
NEEDS = {
    name: [other for other in SOURCES if f"{PACKAGE}.{other} " in text] for name, text in SOURCES.items()
}
# The model, the players, their most trials and the groups or distinct values.
SHAPES = [
    ("one_level", 6, 12, 0),
    ("one_level", 300, 100_000, 0),
    ("regression", 8, 12, 2),
    ("regression", 200, 8, 200),
    ("two_levels", 15, 14, 3),
    ("two_levels", 200, 8, 45),
]


def loaded(changed):
    """The package's modules, with a syntax tree in place of each that is `changed`."""
    for name in TopologicalSorter(NEEDS).static_order():
        module = sys.modules[f"{PACKAGE}.{name}"] = types.ModuleType(f"{PACKAGE}.{name}")
        exec(compile(changed.get(name, SOURCES[name]), name, "exec"), vars(module))
    return {name: sys.modules[f"{PACKAGE}.{name}"] for name in SOURCES}


def figures(modules, model, players, most_trials, values):
    random = np.random.default_rng(1)
    trials = random.integers(1, most_trials + 1, players)
    hits = random.binomial(trials, random.beta(6, 4, players))
    column = [np.arange(players) % values] if values else []
    fit = getattr(modules[model], f"fit_{model}")(hits, trials, *column)
    parts = [fit.mu, fit.players, fit.chance_better(0, 1)]
    parts += fit.groups[1:] if fit.groups else [fit.slope.chance_positive] if fit.slope else []
    return np.concatenate([np.ravel(part) for part in parts])


def tuned_numbers(name, tree):
    """0, 1 and 2 are structure, and a half is a square root."""
    lines = ["", *SOURCES[name].split("\n")]
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            is_tuned = "# Tuned" in lines[node.lineno] or lines[node.lineno - 1].strip().startswith("# Tuned")
            if is_tuned and node.value not in (0, 0.5, 1, 2):
                yield node


def scaled(value, factor):
    """A whole number stays odd or even, as an axis needs a middle point."""
    if isinstance(value, float):
        return value * factor
    return value + 2 * int(np.sign(factor - 1)) * max(1, round(value * abs(factor - 1) / 2))


def main():
    modules = loaded({})
    usual = {shape: figures(modules, *shape) for shape in SHAPES}
    for name in sorted(SOURCES):
        tree = ast.parse(SOURCES[name])
        only = {"highest": "two_levels", "group_means": "two_levels"}.get(name, name)
        shapes = [shape for shape in SHAPES if shape[0] == only] or SHAPES
        for node in tuned_numbers(name, tree):
            value, changes = node.value, []
            for factor in (2 / 3, 3 / 2):
                node.value = scaled(value, factor)
                modules = loaded({name: tree})
                try:
                    changes.append(
                        max(np.abs(figures(modules, *each) - usual[each]).max() for each in shapes)
                    )
                except ArithmeticError:
                    changes.append(np.nan)
            node.value = value
            print(f"{name}.py:{node.lineno:<4} {value:<8g} {changes[0]:.5f} {changes[1]:.5f}", flush=True)


if __name__ == "__main__":
    main()
