"""From parsed TOML to a Season, with every problem put in a viewer's words."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from molehill.errors import BadValue, KeyPath, Problem, SeasonError
from molehill.language import listed, tr
from molehill.season.entries import KINDS, Entry
from molehill.season.fields import BadItems, Model, name_fields, read_episode
from molehill.season.limits import FORMAT, LAST_EPISODE, MOST_CANDIDATES, MOST_ENTRIES, MOST_SETS
from molehill.season.model import Season
from molehill.season.names import fold, nearest, suggestion, tidy
from molehill.season.roster import Roster
from molehill.season.sets import marked
from molehill.season.settings import Settings
from molehill.season.strays import with_strays_named
from molehill.season.values import quoted, total_unless_whole
from molehill.wording import Wording

_ModelType = TypeVar("_ModelType", bound=Model)

_MOST_PROBLEMS = 200
_EXAMPLES: dict[str | int, str] = {
    "candidates": '["Ann", "Bo"]',
    "episode": "1",
    "who": '"Ann"',
    "by": '"Ann"',
    "chance": '"50%"',
    "amount": "500",
    "source": '"forum"',
    "note": '"What you saw"',
    "points": "{ Ann = 60, Bo = 40 }",
    "likelihoods": "{ Ann = 0.9 }",
    "groups": '[{ who = ["Ann"], chance = "40%" }, { who = ["Bo"], chance = "60%" }]',
    "cases": '[{ chance = "90%", likelihoods = { Ann = 0.5 } }, …]',
}
Raw = dict[str, Any]


class ParsedSeason(NamedTuple):
    """As much of a season as could be read, and the problems with the rest.

    `indexes` gives the place in the file of each entry in the season's log.
    """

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


def read(data: Mapping[str, Any], title: str, earlier: ParsedSeason | None = None) -> ParsedSeason:
    """Reads all that it can of a season.

    Entries that are the very tables of an `earlier` reading are not read again. Raises SeasonError if there
    is no going on, as for a file past the limits.
    """
    refuse_past_limits(data)
    problems: list[Problem] = []
    raw_log = data.get("log", [])
    if not isinstance(raw_log, list):
        problems.append(Problem(tr("each entry starts with [[log]], in double brackets."), ("log",)))
        raw_log = []
    with_a_log = {**data, "log": raw_log}
    roster = roster_of(with_a_log)
    if len(roster.names) > MOST_CANDIDATES:
        raise SeasonError([too_many_candidates()])
    roster.unsuggested = joins = _joins(with_a_log, roster)
    season = _read_settings(data, title, roster, problems)

    known: dict[int, Entry] = {}
    if earlier and not earlier.problems and _names_and_sets(earlier.season.roster) == _names_and_sets(roster):
        known = dict(zip(map(id, earlier.raw_log), earlier.season.log, strict=True))
    entries: dict[int, Entry] = {}
    yet_to_join = cache(lambda now: [name for name, episode in joins.items() if episode > now])
    for index, raw in enumerate(raw_log):
        if entry := known.get(id(raw)):
            entries[index] = entry
            continue
        if joins:
            roster.unsuggested = yet_to_join(episode_of(raw) or 0)
        try:
            entries[index] = read_entry(raw, roster if season.candidates else None)
        except SeasonError as error:
            problems += (about_entry(index, raw, problem) for problem in error.problems)
            if len(problems) >= _MOST_PROBLEMS:
                cause = tr("the check stops here, after {count} problems.", count=len(problems))
                problems.append(Problem(cause, ("log", index)))
                break
    season = replace(season, log=tuple(entries.values()))
    for index, entry in zip(entries, season.log, strict=True):
        if entry.expansion and len(problems) < _MOST_PROBLEMS:
            problems += (about_entry(index, raw_log[index], fault) for fault in entry.expansion.faults)
    if problems:
        problems = list(with_strays_named(problems, data, roster))
    return ParsedSeason(season, list(entries), problems, raw_log)


def read_entry(raw: object, roster: Roster | None) -> Entry:
    """One entry, from its table. Its sets become names once it is in a Season. Raises SeasonError."""
    if not isinstance(raw, dict):
        cause = tr("{value} is not an entry.", value=quoted(raw))
        raise SeasonError([Problem(cause, hint=tr("Start each with [[log]]."))])
    kind = kind_of(raw)
    if "kind" not in raw:
        hint = tr('Add one, such as kind = "clue".')
        if typo := nearest("kind", set(raw) - {"episode"}):
            hint = tr('Did you mean "kind" for {typo}?', typo=quoted(typo))
        raise SeasonError([Problem(tr("it has no kind."), (typo,) if typo else (), hint=hint)])
    if kind not in KINDS:
        cause = tr("{value} is not a kind of entry.", value=quoted(raw["kind"]))
        raise SeasonError([Problem(cause, ("kind",), hint=suggestion(kind, list(KINDS)))])
    entry, problems = _validate(KINDS[kind], {**raw, "kind": kind}, roster)
    if entry and not entry.off:
        problems += entry.faults()
    if problems or not entry:
        raise SeasonError(problems)
    return marked(entry)


def roster_of(data: Mapping[str, Any]) -> Roster:
    """The cast, everyone who joins, and the sets with their members as written."""
    written = data.get("sets")
    sets = {
        tidy(name): tuple(_written_names(members))
        for name, members in (written.items() if isinstance(written, dict) else ())
    }
    names = _written_names(data.get("candidates"))
    by_fold = {fold(name): members for name, members in sets.items()}
    for raw in data.get("log", ()):
        if KINDS.get(kind_of(raw), Entry).brings_newcomers:
            for item in _written_names(raw.get("who")):
                names += by_fold.get(fold(item), [item])
    is_question = fold(str(data.get("about"))) == "question"
    return Roster(names, sets, Wording.QUESTION if is_question else Wording.SHOW)


def about_entry(index: int, raw: object, problem: Problem) -> Problem:
    """`problem`, which is within an entry, with that entry named and in its path."""
    kind = kind_of(raw) if kind_of(raw) in KINDS else ""
    return problem._replace(kind=kind, episode=episode_of(raw), where=("log", index, *problem.where))


def episode_of(raw: object) -> int | None:
    """The episode of an entry's table, if it can be read."""
    with suppress(ValueError):
        return read_episode(raw.get("episode") if isinstance(raw, dict) else None)
    return None


def kind_of(raw: object) -> str:
    """The kind that an entry's table states, in lower case, or else ""."""
    kind = raw.get("kind") if isinstance(raw, dict) else None
    return kind.strip().lower() if isinstance(kind, str) else ""


def plain(value: Any) -> Any:
    """`value` as a file's data, with lists for tuples and plain strings for the names of sets."""
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return str(value) if isinstance(value, str) else value


def too_many_candidates() -> Problem:
    cause = tr("the names, with newcomers, are past the limit of {limit}.", limit=MOST_CANDIDATES)
    return Problem(cause, ("candidates",))


def too_many_entries(count: int) -> Problem:
    cause = tr("{count:,} entries are past the limit of {limit:,}.", count=count, limit=MOST_ENTRIES)
    return Problem(cause, hint=tr("Split the season."))


def refuse_past_limits(data: Mapping[str, Any]) -> None:
    """Raises SeasonError for another format, or for too many candidates, sets or entries."""
    version, cast, log = data.get("format", FORMAT), data.get("candidates"), data.get("log")
    if (written := quoted(version).strip('" ')) != str(FORMAT):
        cause = tr("format {version} does not exist.", version=quoted(version))
        hint = tr("Write {text}.", text=f"format = {FORMAT}")
        if written.isdecimal() and int(written) > FORMAT:
            cause, hint = tr("format {version} needs a newer molehill.", version=quoted(version)), ""
        raise SeasonError([Problem(cause, ("format",), hint=hint)])
    if isinstance(cast, list) and len(cast) > MOST_CANDIDATES:
        raise SeasonError([too_many_candidates()])
    if isinstance(sets := data.get("sets"), dict) and len(sets) > MOST_SETS:
        cause = tr("the sets are past the limit of {limit}.", limit=MOST_SETS)
        raise SeasonError([Problem(cause, ("sets",))])
    if isinstance(log, list) and len(log) > MOST_ENTRIES:
        raise SeasonError([too_many_entries(len(log))])


def _read_settings(data: Mapping[str, Any], title: str, roster: Roster, problems: list[Problem]) -> Season:
    """A season without its log. What is wrong with the settings is added to `problems`."""
    if isinstance(cast := data.get("candidates"), str) and "," in cast:
        from molehill.season.lists import split_cast

        hint = tr("Write {text}.", text=f"[{', '.join(map(quoted, split_cast(cast)))}]")
        raise SeasonError([Problem(tr("the cast is one long name."), ("candidates",), hint=hint)])
    cast = _written_names(cast)
    problems += _doubles_in(cast)
    written = {key: value for key, value in data.items() if key != "log"}
    settings, found = _validate(Settings, written, roster if cast else None)
    problems += found
    if not settings:
        settings, _ = _validate(Settings, _sound_part(written, found), roster)
    if not settings:
        return Season(title, Roster(cast).names, {}, {}, ())
    faults = list(_faults_in_priors(settings.priors, settings.candidates))
    problems += faults
    return Season(
        settings.title.strip() or title,
        settings.candidates,
        {} if faults else settings.priors,
        settings.trust,
        log=(),
        about=settings.about,
        currency=settings.currency.strip(),
        friends=settings.friends,
        # A set that could not be read is taken as empty, so that its entries raise no further problems.
        sets=dict.fromkeys(roster.sets, ()) | settings.sets,
    )


def _validate(
    model: type[_ModelType], raw: dict[str, Any], roster: Roster | None
) -> tuple[_ModelType | None, list[Problem]]:
    """The model in `raw`, if it can be read, and its problems.

    If those are only misspelt keys, there is still the model as it was probably meant.
    """
    try:
        return model.model_validate(raw, context=roster), []
    except ValidationError as error:
        problems = list(_in_viewers_words(error, model))
    keys = model.model_fields
    meant = {nearest(key, keys.keys() - raw.keys()): raw[key] for key in list(raw.keys() - keys.keys())[:10]}
    mended = {key: value for key, value in (meant | raw).items() if key in keys}
    try:
        return model.model_validate(mended, context=roster), problems
    except ValidationError:
        return None, problems


def _in_viewers_words(error: ValidationError, model: type[Model]) -> Iterator[Problem]:
    """The problems that pydantic found, each with a hint. A key is not missing if it was misspelt."""
    misspelt: set[KeyPath] = set()
    missing: list[KeyPath] = []
    for detail in error.errors(include_url=False)[:_MOST_PROBLEMS]:
        where = detail["loc"]
        key = next(part for part in reversed(where) if isinstance(part, str))
        cause = detail.get("ctx", {}).get("error")
        if detail["type"] == "missing":
            missing.append(where)
        elif detail["type"] == "extra_forbidden":
            part = name_fields(model)[str(where[0])] if len(where) > 1 else model
            assert isinstance(part, type)
            keys = [*part.model_fields, *(["log"] if model is Settings else [])]
            misspelt.add((*where[:-1], nearest(key, keys) or ""))
            yield Problem(tr("{key} is not a key here.", key=quoted(key)), where, hint=suggestion(key, keys))
        elif isinstance(cause, BadItems):
            yield from (_within(key, fault, (*where, item)) for item, fault in cause.items.items())
        elif isinstance(cause, BadValue):
            yield _within(key, cause, where)
        else:
            hint = tr("Write {text}.", text=f"{key} = {_EXAMPLES[key]}")
            yield Problem(tr("{key} is not a list of tables.", key=key), where, hint=hint)
    for where in missing:
        if where not in misspelt:
            hint = tr("Add {text}.", text=f"{where[-1]} = {_EXAMPLES[where[-1]]}")
            yield Problem(tr("{key} is missing.", key=where[-1]), where[:-1], hint=hint)


def _within(key: str, fault: BadValue, where: KeyPath) -> Problem:
    return Problem(tr("in {key}, {cause}", key=key, cause=fault.cause), where, hint=fault.hint)


def _sound_part(written: Raw, problems: list[Problem]) -> Raw:
    """The settings without the faulty ones, so that the check neither misses nor invents a problem."""
    faulty = {problem.where[:2] for problem in problems}
    sound = {key: value for key, value in written.items() if all(where[:1] != (key,) for where in faulty)}
    for key in ("trust", "sets"):
        if isinstance(table := written.get(key), dict):
            sound[key] = {name: value for name, value in table.items() if (key, name) not in faulty}
    return sound


def _doubles_in(cast: list[str]) -> Iterator[Problem]:
    seen: set[str] = set()
    for position, name in enumerate(cast):
        if fold(name) in seen:
            cause = tr("{name} is in the cast twice.", name=quoted(name))
            hint = tr("Remove one, or tell them apart with an initial.")
            yield Problem(cause, ("candidates", position), hint=hint)
        seen.add(fold(name))


def _faults_in_priors(priors: dict[str, float], cast: tuple[str, ...]) -> Iterator[Problem]:
    unlisted = [name for name in cast if name not in priors]
    if newcomers := [name for name in priors if name not in cast]:
        cause = tr("{name} joins later, and has no prior.", name=newcomers[0])
        yield Problem(cause, ("priors",), hint=tr("Give the entry in which they join a chance."))
    elif not unlisted and (total := total_unless_whole(priors.values())) is not None:
        cause = tr("the priors add up to {total:.6g}%.", total=total)
        yield Problem(cause, ("priors",), hint=tr("Make them add up to 100%."))
    elif unlisted and round(given := math.fsum(priors.values()), 9) >= 1:
        values = {"total": given * 100, "names": listed(unlisted)}
        cause = tr("the priors add up to {total:.6g}%, which leaves nothing for {names}.", **values)
        yield Problem(cause, ("priors",), hint=tr("Lower them, or list everyone."))


def _joins(data: Mapping[str, Any], roster: Roster) -> dict[str, int]:
    """The episode in which each newcomer joins."""
    cast, joins = set(map(tidy, _written_names(data.get("candidates")))), dict[str, int]()
    if len(roster.names) <= len(cast):
        return joins
    for raw in data["log"]:
        if KINDS.get(kind_of(raw), Entry).brings_newcomers:
            names = roster_of({"sets": data.get("sets"), "log": [raw]}).names
            joins |= dict.fromkeys(set(names) - cast, episode_of(raw) or LAST_EPISODE)
    return joins


def _names_and_sets(roster: Roster) -> tuple[set[str], set[str]]:
    return set(roster.names), set(roster.sets)


def _written_names(value: object) -> list[str]:
    """The names in a value that has not been checked yet."""
    items = value if isinstance(value, list) else [value]
    return [name for name in items if isinstance(name, str) and name.strip()]
