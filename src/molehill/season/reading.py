"""From parsed TOML to a Season, with every problem put in a viewer's words."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError

from molehill.errors import KeyPath, Problem, SeasonError
from molehill.season.entries import KINDS, Case, Entry, Group
from molehill.season.fields import Model, SeveralFaults, read_episode
from molehill.season.limits import FORMAT, MOST_CANDIDATES, MOST_ENTRIES
from molehill.season.model import Season, Settings
from molehill.season.names import Roster, fold, listed, nearest, suggestion
from molehill.season.values import quoted, whole_fault

Raw = dict[str, Any]
_ModelType = TypeVar("_ModelType", bound=Model)

_MOST_PROBLEMS = 200
_PARTS: dict[str | int, type[Model]] = {"groups": Group, "cases": Case}
_EXAMPLES: dict[str | int, str] = {
    "candidates": '["Ann", "Bo"]',
    "episode": "1",
    "who": '"Ann"',
    "by": '"Ann"',
    "chance": '"50%"',
    "amount": "500",
    "source": '"forum"',
    "note": '"What you saw"',
    "likelihoods": "{ Ann = 0.9 }",
    "groups": '[{ who = ["Ann"], chance = "40%" }, { who = ["Bo"], chance = "60%" }]',
    "cases": '[{ chance = "90%", likelihoods = { Ann = 0.5 } }, …]',
}


@dataclass(frozen=True)
class Reading:
    """`season` is what could be read. `indexes` gives the place in the file of each entry in its log."""

    season: Season
    indexes: list[int]
    problems: list[Problem]
    raw_log: list[Any]


def read_season(data: Mapping[str, Any], title: str = "") -> Season:
    """The season in `data`, which has the shape of the file. Raises SeasonError."""
    reading = read(data, title)
    if reading.problems:
        raise SeasonError(reading.problems)
    return reading.season


def read(data: Mapping[str, Any], title: str, earlier: Reading | None = None) -> Reading:
    """Reads all that it can. Entries that are the very tables of an `earlier` reading are not read again."""
    refuse_past_limits(data)
    problems: list[Problem] = []
    raw_log = data.get("log", [])
    if not isinstance(raw_log, list):
        problems.append(Problem("each entry starts with [[log]], in double brackets.", ("log",)))
        raw_log = []
    cast = _written_names(data.get("candidates"))
    roster = roster_of({"candidates": cast, "log": raw_log})
    if len(roster.names) > MOST_CANDIDATES:
        raise SeasonError([too_many_candidates()])
    season = _read_settings(data, title, cast, problems)

    known: dict[int, Entry] = {}
    if earlier and not earlier.problems and set(earlier.season.names) == set(roster.names):
        known = dict(zip(map(id, earlier.raw_log), earlier.season.log, strict=True))
    entries: dict[int, Entry] = {}
    for index, raw in enumerate(raw_log):
        try:
            entries[index] = known.get(id(raw)) or read_entry(raw, roster if cast else None)
        except SeasonError as error:
            problems += (about_entry(index, raw, problem) for problem in error.problems)
            if len(problems) >= _MOST_PROBLEMS:
                problems.append(
                    Problem(f"the check stops here, after {len(problems)} problems.", ("log", index))
                )
                break
    season = Season(season.title, season.candidates, season.priors, season.trust, tuple(entries.values()))
    return Reading(season, list(entries), problems, raw_log)


def roster_of(data: Mapping[str, Any]) -> Roster:
    """The cast and everyone who joins."""
    joins = (raw for raw in data.get("log", ()) if kind_of(raw) == "join")
    joined = [name for raw in joins for name in _written_names(raw.get("who"))]
    return Roster(_written_names(data.get("candidates")) + joined)


def read_entry(raw: object, roster: Roster | None) -> Entry:
    if not isinstance(raw, dict):
        raise SeasonError([Problem(f"{quoted(raw)} is not an entry. Start each with [[log]].")])
    kind = kind_of(raw)
    if "kind" not in raw:
        typo = nearest("kind", set(raw) - {"episode"})
        hint = f'Did you mean "kind" for {quoted(typo)}?' if typo else 'Add one, such as kind = "clue".'
        raise SeasonError([Problem(f"it has no kind. {hint}", (typo,) if typo else ())])
    if kind not in KINDS:
        message = f"{quoted(raw['kind'])} is not a kind of entry. {suggestion(kind, list(KINDS))}"
        raise SeasonError([Problem(message, ("kind",))])
    entry, problems = _validate(KINDS[kind], {**raw, "kind": kind}, roster)
    if entry and not entry.off:
        problems += (Problem(message, (key,)) for key, message in entry.faults())
    if problems or not entry:
        raise SeasonError(problems)
    return entry


def about_entry(index: int, raw: object, problem: Problem) -> Problem:
    """`problem`, which is within an entry, with that entry named and in its path."""
    kind = kind_of(raw) if kind_of(raw) in KINDS else ""
    episode = None
    with suppress(ValueError):
        episode = read_episode(raw.get("episode") if isinstance(raw, dict) else None)
    return problem._replace(kind=kind, episode=episode, where=("log", index, *problem.where))


def kind_of(raw: object) -> str:
    kind = raw.get("kind") if isinstance(raw, dict) else None
    return kind.strip().lower() if isinstance(kind, str) else ""


def _written_names(value: object) -> list[str]:
    return [
        name
        for name in (value if isinstance(value, list) else [value])
        if isinstance(name, str) and name.strip()
    ]


def too_many_candidates() -> Problem:
    return Problem(f"the cast, with newcomers, is past the limit of {MOST_CANDIDATES}.", ("candidates",))


def too_many_entries(count: int) -> Problem:
    return Problem(f"{count:,} entries are past the limit of {MOST_ENTRIES:,}. Split the season.")


def refuse_past_limits(data: Mapping[str, Any]) -> None:
    version, cast, log = data.get("format", FORMAT), data.get("candidates"), data.get("log")
    log = log if isinstance(log, list) else []
    if (written := quoted(version).strip('" ')) != str(FORMAT):
        newer = written.isdecimal() and int(written) > FORMAT
        message = "needs a newer molehill" if newer else f"does not exist. Write format = {FORMAT}"
        raise SeasonError([Problem(f"format {quoted(version)} {message}.", ("format",))])
    if isinstance(cast, list) and len(cast) > MOST_CANDIDATES:
        raise SeasonError([too_many_candidates()])
    if len(log) > MOST_ENTRIES:
        raise SeasonError([too_many_entries(len(log))])


def _read_settings(data: Mapping[str, Any], title: str, cast: list[str], problems: list[Problem]) -> Season:
    roster = Roster(cast)
    seen: set[str] = set()
    for position, name in enumerate(cast):
        if fold(name) in seen:
            message = f"{quoted(name)} is in the cast twice. Remove one, or tell them apart with an initial."
            problems.append(Problem(message, ("candidates", position)))
        seen.add(fold(name))
    if isinstance(data.get("candidates"), str) and "," in data["candidates"]:
        names = ", ".join(quoted(name.strip()) for name in data["candidates"].split(","))
        raise SeasonError([Problem(f"the cast is one long name. Write [{names}].", ("candidates",))])
    written = {key: value for key, value in data.items() if key != "log"}
    settings, found = _validate(Settings, written, roster if cast else None)
    problems += found
    if not settings:
        # What is sound still counts, so that the rest of the check neither misses nor invents a problem.
        faulty = {problem.where[:2] for problem in found}
        sound = {key: value for key, value in written.items() if all(where[:1] != (key,) for where in faulty)}
        if isinstance(trust := written.get("trust"), dict):
            sound["trust"] = {word: power for word, power in trust.items() if ("trust", word) not in faulty}
        settings, _ = _validate(Settings, sound, roster)
    if not settings:
        return Season(title, roster.names, {}, {}, ())
    priors = settings.priors
    if fault := _priors_fault(priors, settings.candidates):
        problems.append(Problem(fault, ("priors",)))
        priors = {}
    return Season(settings.title.strip() or title, settings.candidates, priors, settings.trust, ())


def _priors_fault(priors: dict[str, float], cast: tuple[str, ...]) -> str | None:
    unlisted = [name for name in cast if name not in priors]
    if not unlisted:
        return whole_fault(priors.values(), "the priors")
    if round(total := math.fsum(priors.values()), 9) >= 1:
        return (
            f"the priors add up to {total * 100:.6g}%, which leaves nothing for {listed(unlisted)}. "
            "Lower them, or list everyone."
        )
    return None


def _validate(
    model: type[_ModelType], raw: Raw, roster: Roster | None
) -> tuple[_ModelType | None, list[Problem]]:
    """With only misspelt keys for problems, there is still the model as it was probably meant."""
    try:
        return model.model_validate(raw, context=roster), []
    except ValidationError as error:
        problems = list(_in_viewers_words(error, model))
    keys = model.model_fields
    meant = {nearest(key, keys.keys() - raw.keys()): raw[key] for key in list(raw.keys() - keys.keys())[:10]}
    try:
        return model.model_validate(
            {key: value for key, value in (meant | raw).items() if key in keys}, context=roster
        ), problems
    except ValidationError:
        return None, problems


def _in_viewers_words(error: ValidationError, model: type[Model]) -> Iterator[Problem]:
    misspelt: set[KeyPath] = set()
    missing: list[KeyPath] = []
    for detail in error.errors(include_url=False)[:_MOST_PROBLEMS]:
        where = detail["loc"]
        key = next(part for part in reversed(where) if isinstance(part, str))
        cause = detail.get("ctx", {}).get("error")
        if detail["type"] == "missing":
            missing.append(where)
        elif detail["type"] == "extra_forbidden":
            keys = list((_PARTS[where[0]] if len(where) > 1 else model).model_fields)
            keys += ["log"] if model is Settings else []
            misspelt.add((*where[:-1], nearest(key, keys) or ""))
            yield Problem(f"{quoted(key)} is not a key here. {_key_hint(key, keys, model)}", where)
        elif isinstance(cause, SeveralFaults):
            yield from (Problem(f"in {key}, {fault}", (*where, item)) for item, fault in cause.faults)
        elif cause:
            yield Problem(f"in {key}, {cause}", where)
        else:
            yield Problem(f"{key} is not a list of tables. Write {key} = {_EXAMPLES[key]}.", where)
    for where in missing:
        if where not in misspelt:
            yield Problem(f"{where[-1]} is missing. Add {where[-1]} = {_EXAMPLES[where[-1]]}.", where[:-1])


def _key_hint(key: str, keys: list[str], model: type[Model]) -> str:
    if model is not Settings and key in Settings.model_fields:
        return "It belongs at the top of the file, above the first [[log]]."
    if model is Settings and key in Entry.model_fields:
        return "Put [[log]] above each entry."
    return suggestion(key, keys)
