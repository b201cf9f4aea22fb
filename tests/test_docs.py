import re

import pytest
from faces import COMMANDS, KINDS, Molehill, keymap_with, keys
from places import ROOT

from molehill import load, replay


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


@pytest.mark.parametrize("example", examples("docs/format.md", "toml"), ids=lambda example: str(len(example)))
def test_each_example_of_the_format_gives_the_odds_that_it_states(example, write):
    cast = "" if "candidates" in example else 'candidates = ["Ann", "Bo", "Chloé", "Dirk"]\n'
    season = load(write(cast + example))
    assert len(season.log) == example.count("[[log]]")
    for name, stated in re.findall(r"(\w+) (\d+)%", example.partition("# odds:")[2]):
        assert replay(season).odds[name] * 100 == pytest.approx(int(stated), abs=0.501)


def test_the_python_example_runs():
    [example] = examples("docs/python.md", "python")
    names = {}
    exec(example, names)
    assert names["timeline"].episode == 2


def test_the_config_example_works(private_home):
    [example] = examples("docs/app.md", "toml")
    (private_home / "config.toml").write_text(example)
    assert (Molehill().setup.ascii_only, Molehill().setup.keymap.of("undo")) == (True, ["u", "ctrl+z"])


def test_every_kind_command_and_key_is_documented():
    assert all(f'kind = "{kind}"' in text_of("docs/format.md") for kind in KINDS)
    assert all(f"`molehill {command}" in text_of("docs/commands.md") for command in COMMANDS)
    usual = keymap_with({})
    for name in keys.ALL:
        others = (keymap_with({name: key}).keys_for(name) for key in usual.of(name)[1:])
        shown = " ".join(f"`{each}`" for each in (usual.keys_for(name), *others))
        assert re.search(rf"\| {re.escape(shown)} \|.*\| `{name}` \|", text_of("docs/keys.md")), name


def test_ci_runs_the_readmes_test_command():
    assert examples("README.md", "sh")[1] in text_of(".ci/run")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
