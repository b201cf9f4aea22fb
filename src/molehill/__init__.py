"""Molehill: who is the mole, by Bayes' rule? See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from molehill.engine.replay import cautious_odds, replay
    from molehill.errors import SeasonError
    from molehill.season.reading import read_season
    from molehill.store.loading import load

__version__ = "2.5.0"
__all__ = ["SeasonError", "cautious_odds", "load", "read_season", "replay"]

_HOMES = {
    "SeasonError": "errors",
    "cautious_odds": "engine.replay",
    "load": "store.loading",
    "read_season": "season.reading",
    "replay": "engine.replay",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command that needs no pydantic does not wait for it.
    if name not in _HOMES:
        raise AttributeError(f"module 'molehill' has no attribute {name!r}")
    return getattr(import_module(f"molehill.{_HOMES[name]}"), name)
