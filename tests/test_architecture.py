import ast
import subprocess
import sys

import pytest
from places import ROOT, SEASONS

PACKAGE = ROOT / "src" / "molehill"
LAYERS = [
    ["language"],
    ["text", "errors"],
    ["season", "stats"],
    ["engine"],
    ["analysis"],
    ["charts", "store"],
    ["views"],
    ["rates", "importing"],
    ["tui"],
    ["cli"],
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names}
HOMES = {
    "plotext": "charts",
    "textual": "tui",
    "tomllib": "store",
    "tomli_w": "store",
    "pydantic": "season",
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_imports_point_one_way():
    paths = [path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE or path.stem in LEVELS]
    assert len(paths) > 50
    for path in paths:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for first, *rest in (module.split(".") for module in imports_of(path)):
            assert HOMES.get(first, own) == own, path
            if first == "molehill" and rest:
                assert rest[0] == own or LEVELS[rest[0]] < LEVELS[own], (path, rest)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import molehill.tui.app", {"numpy", "plotext", "highspy"}),
        (
            "from molehill.cli.main import main; main(['odds', sys.argv[1]])",
            {"numpy", "plotext", "textual", "highspy"},
        ),
    ],
)
def test_start_up_loads_nothing_heavy(code, unwanted):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)", SEASONS / "lighthouse.toml"]
    assert not unwanted & set(subprocess.check_output(command, encoding="utf-8").split())


def test_charts_draw_after_the_apps_quick_import_of_plotext():
    code = "from molehill.charts.plotting import *; load(); "
    code += "print(ascii(Canvas(9, 3, (0, 1), (0, 1)).draw([Trace(((0, 0), (1, 1)))])))"
    assert b"\\u28" in subprocess.check_output([sys.executable, "-c", code])
