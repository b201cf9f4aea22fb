import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

import pytest
from places import ROOT, SEASONS

PACKAGE = ROOT / "src" / "molehill"
LAYERS = [
    ["language"],
    ["wording"],
    ["text", "errors", "logarithms"],
    ["season"],
    ["system", "lines"],
    ["sheets"],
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
    "plotext": ["charts"],
    "textual": ["tui"],
    "tomli": ["store", "system"],
    "tomli_w": ["store"],
    "pydantic": ["season"],
    "python_calamine": ["sheets"],
}
# What tests may import, by package. The rest of the source may change as long as it behaves the same.
FACES = {
    "molehill": ["errors", "language", "text", "wording"],
    "molehill.season": ["cast", "entries", "lists", "roster", "typed"],
    "molehill.system": ["folders", "region"],
    "molehill.lines": ["pasting", "vocabulary"],
    "molehill.engine": ["replay"],
    "molehill.analysis": ["fitting"],
    "molehill.analysis.explaining": ["beliefs", "firmness", "shifts", "why"],
    "molehill.analysis.points": ["game", "staking"],
    "molehill.analysis.scoring": ["learn", "review"],
    "molehill.charts": ["lines", "scatter"],
    "molehill.store": ["library", "loading", "spoilers", "lines.draft", "text.edits", "text.merge"],
    "molehill.store.saving": ["season_file", "versions"],
    "molehill.views": ["entries", "explaining.insight", "odds.charts", "odds.table", "scoring.review"],
    "molehill.tui": ["app", "keys", "terminal"],
    "molehill.cli": ["main"],
}
# What the tests in one folder import besides.
ALSO_IN = {
    "rates": ["rates", "sheets.writing"],
    "importing": ["importing.season", "sheets.reading", "sheets.workbooks"],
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
            assert own in HOMES.get(first, [own]), path
            if first == "molehill" and rest:
                assert rest[0] == own or LEVELS[rest[0]] < LEVELS[own], (path, rest)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import molehill.tui.app", {"plotext", "highspy"}),
        (
            "from molehill.cli.main import main; main(['odds', sys.argv[1]])",
            {"plotext", "textual", "highspy"},
        ),
    ],
)
def test_start_up_loads_nothing_heavy(code, unwanted):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)", SEASONS / "lighthouse.toml"]
    assert not unwanted & set(subprocess.check_output(command, encoding="utf-8").split())


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def test_no_imports_run_in_a_circle_not_even_for_type_checking_or_inside_a_function():
    modules = {module_of(path): path for path in PACKAGE.rglob("*.py")}
    graph = {name: set() for name in modules}
    for name, path in modules.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                members = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {each if each in modules else node.module for each in members}
    assert "molehill.tui.session" in graph["molehill.tui.panes.log"]
    TopologicalSorter(graph).prepare()


def test_panes_widgets_and_forms_know_no_screen_and_nothing_but_the_command_knows_the_app():
    for path in (PACKAGE / "tui").rglob("*.py"):
        unwanted = ("molehill.tui.app",)
        unwanted += ("molehill.tui.screens",) if {"panes", "widgets", "forms"} & set(path.parts) else ()
        assert not [module for module in imports_of(path) if module.startswith(unwanted)], path


def test_no_private_module_of_textual_is_used():
    for path in PACKAGE.rglob("*.py"):
        assert not [module for module in imports_of(path) if re.match(r"textual.*\._", module)], path


def modules_named_in(path, modules):
    """Those that a file imports, and those in its strings: patches, and code for another process."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            code = re.sub(r"from (\S+) import (\w+)", r"\1.\2", node.value)
            names = re.findall(r"\bmolehill(?:\.\w+)+", code)
        for name in names:
            while name and name not in modules:
                name = name.rpartition(".")[0]
            if name:
                yield name


def test_tests_import_only_the_faces_of_the_packages():
    modules = set(map(module_of, PACKAGE.rglob("*.py")))
    faces = {"molehill", *(f"{package}.{name}" for package, names in FACES.items() for name in names)}
    assert not faces - modules
    assert "molehill.tui.app" in modules_named_in(ROOT / "tests" / "driving.py", modules)
    for path in (ROOT / "tests").rglob("*.py"):
        folder = path.relative_to(ROOT / "tests").parts[0]
        if folder not in ("benchmarks", "test_architecture.py"):
            allowed = faces | {f"molehill.{name}" for name in ALSO_IN.get(folder, ())}
            assert not set(modules_named_in(path, modules)) - allowed, path


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py"))
    names = Counter(
        node.name.lstrip("_") for tree in trees for node in tree.body if type(node) is ast.ClassDef
    )
    assert [name for name, uses in names.items() if uses > 1] == []
