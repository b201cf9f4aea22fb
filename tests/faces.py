"""The internals that several test files use, imported once, so that a rename in the source is one change."""

import os
from pathlib import Path

import tomli_w
from made_up import timeline

from molehill.analysis.explaining.why import explain
from molehill.analysis.fitting import TrainingSeason, fit
from molehill.analysis.points.staking import staking
from molehill.analysis.scoring.learn import learn
from molehill.analysis.scoring.review import review
from molehill.cli.main import COMMANDS
from molehill.engine.replay import chance_of
from molehill.errors import MolehillError
from molehill.lines.pasting import poll_in
from molehill.season.entries import KINDS
from molehill.season.lists import split_cast
from molehill.season.roster import Roster
from molehill.store import library
from molehill.store.loading import load_snapshot
from molehill.store.saving import versions
from molehill.store.saving.season_file import SeasonFile, change_once
from molehill.store.spoilers import progress_in
from molehill.store.text import edits
from molehill.system import region
from molehill.tui import keys
from molehill.tui.app import Molehill
from molehill.views.entries import describe
from molehill.views.explaining import insight
from molehill.views.odds.charts import ChartView, OddsCharts

__all__ = [
    "COMMANDS",
    "FITTED",
    "KINDS",
    "ChartView",
    "Molehill",
    "MolehillError",
    "OddsCharts",
    "Roster",
    "SeasonFile",
    "TrainingSeason",
    "Weights",
    "chance",
    "chance_of",
    "change_once",
    "describe",
    "edits",
    "explain",
    "fit",
    "insight",
    "keymap_with",
    "keys",
    "learn",
    "library",
    "load_snapshot",
    "poll_in",
    "progress_in",
    "region",
    "review",
    "split_cast",
    "staking",
    "versions",
    "why_tab",
    "words_of",
]

# The weights of observed facts that Molehill ships, and their class.
FITTED = timeline().weights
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


def chance(*log, **settings):
    return chance_of(timeline(*log, **settings))
