"""The internals that several test files use, imported once, so that a rename in the source is one change."""

import os
from pathlib import Path

import tomli_w

from molehill import read_season, replay
from molehill.tui.app import Molehill
from molehill.views.explaining import insight

# The weights of observed facts that Molehill ships, and their class.
FITTED = replay(read_season({"candidates": ["Ann", "Bo"]})).weights
Weights = type(FITTED)


def words_of(page):
    """On one line, with single spaces."""
    return " ".join(" ".join(row.plain for row in page.lines).split())


def why_tab(timeline, name, tab="why", width=76):
    """A page of the app's Why screen."""
    return next(each for each in insight.sections(timeline, name) if each.id == tab).page(width)


def keymap_with(own_keys):
    """The app's keys, once the config file has these. Raises MolehillError if they cannot work."""
    (Path(os.environ["MOLEHILL_HOME"]) / "config.toml").write_text(tomli_w.dumps({"keys": own_keys}), "utf-8")
    return Molehill().setup.keymap
