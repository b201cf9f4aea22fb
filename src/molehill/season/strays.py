"""Finding where a line of a season's file belongs, if it stands under the wrong table.

A line that is added at the end of a file falls under the last table, wherever it was meant to go.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal

from molehill.errors import BadValue, KeyPath, Problem
from molehill.language import N_, tr
from molehill.season.entries import KINDS
from molehill.season.names import fold
from molehill.season.roster import Roster
from molehill.season.settings import Settings
from molehill.season.strengths import USUAL_TAGS
from molehill.season.values import quoted

Home = Literal["top", "entry", "priors", "trust", "sets"]

_WHERE_IT_BELONGS: dict[Home, str] = {
    "top": N_("It belongs at the top of the file, above the first line in brackets."),
    "entry": N_("It belongs to an entry: put [[log]] above each entry."),
    "priors": N_("If it is a starting chance, it belongs under [priors]."),
    "trust": N_("If it is your trust in a tag, it belongs under [trust]."),
    "sets": N_("If it is a set, it belongs under [sets]."),
}


def with_strays_named(
    problems: Sequence[Problem], data: Mapping[str, Any], roster: Roster
) -> Iterator[Problem]:
    """`problems`, with those of a line under the wrong table put down to that."""
    log = data["log"] if isinstance(data.get("log"), list) else []
    tags = {fold(str(raw.get("tag"))) for raw in log if isinstance(raw, dict)}
    for problem in problems:
        if line := _line_of(problem.where, data):
            here, value = line
            home = home_of(str(problem.where[-1]), value, roster, tags)
            if home and home != here and not (here == "sets" and isinstance(value, list) and home == "entry"):
                found = stray(problem.where, home)
                problem = problem._replace(cause=found.cause, hint=found.hint)
        yield problem


def home_of(key: str, value: object, roster: Roster, tags: Collection[str] = ()) -> Home | None:
    """Where a line would make sense, going by the line alone."""
    is_plain = not isinstance(value, list | dict)
    if is_plain and _are_names([key], roster):
        return "priors"
    if key in Settings.model_fields:
        return "top"
    if any(key in model.model_fields for model in KINDS.values()) and (key != "jokers" or not is_plain):
        return "entry"
    if isinstance(value, list) and _are_names(value, roster):
        return "sets"
    return "trust" if is_plain and fold(key) in (*tags, *USUAL_TAGS, *KINDS, "jokers") else None


def stray(where: KeyPath, home: Home) -> Problem:
    """The problem of the line at `where`, which belongs in `home`."""
    key, hint = quoted(where[-1]), tr(_WHERE_IT_BELONGS[home])
    if len(where) == 1:
        return Problem(tr("{key} is not a key here.", key=key), where, hint=hint)
    if where[0] == "log":
        cause = tr("{key} is not a key here: it fell under this entry's [[log]].", key=key)
    else:
        cause = tr("{key} fell under [{table}].", key=key, table=where[0])
    return Problem(cause, where, hint=hint)


def _are_names(written: list[object], roster: Roster) -> bool:
    try:
        return all(isinstance(name, str) and roster.find(name) for name in written)
    except BadValue:
        return False


def _line_of(where: KeyPath, data: Mapping[str, Any]) -> tuple[str, object] | None:
    """The home that a line with a problem stands in, and its value, unless its key is one of that home's."""
    match where:
        case (str(key),) if key in data and key not in (*Settings.model_fields, "log"):
            return "top", data[key]
        case ("priors" | "trust" | "sets" as table, str(key)):
            return str(table), data[str(table)][key]
        case ("log", int(index), str(key)) if key in data["log"][index]:
            model = KINDS.get(str(data["log"][index].get("kind")).strip().lower())
            return ("entry", data["log"][index][key]) if model and key not in model.model_fields else None
    return None
