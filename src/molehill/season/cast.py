"""The names in a cast as people type or paste it.

A few general rules find them, and the viewer is shown the result to correct:
- A name is a run of capitalised words. A bracket, or whatever else stands with it, is an aside.
- People are listed alike. So a line that is unlike the rest is a heading or a caption, and a word that only
  one name has is part of that name.
- An aside stays where it tells namesakes apart, and a name in quotes stays whole.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from molehill.season.lists import NAMES_HEADING, QUOTED, split_cast
from molehill.season.name_runs import BRACKET, after_name, is_a_list, is_a_name, names_in
from molehill.season.names import AND, fold, tidy
from molehill.season.pasted_page import SEVERAL, lines_of

_START_OF_ASIDE = re.compile(r"[,;:|\t(]|\s[-–—/=]\s|(?<=\w{3})\. ")


class Person(NamedTuple):
    """A name, and all the words that it was found in. A line that was taken for no person has no name."""

    name: str
    written: str


def people_in(text: str) -> list[str]:
    """The names in a list of people, by its likeliest reading."""
    return names_of(likeliest_reading(text))


def likeliest_reading(text: str) -> list[Person]:
    return next(iter(readings_of(text).values()))


def readings_of(text: str) -> dict[str, list[Person]]:
    """The ways to read a list of people, the likeliest first.

    They are "one" person to a line, "several", one to every "other" line, and one after their "job".
    """
    lines = lines_of(text)
    readings = {"several": _in_lists(lines)}
    if lines[1:]:
        one = _one_to_a_line(lines)
        capitals = [sum(word[0].isupper() for word in name.split()) for name in names_of(one)]
        if names_of(one) == names_of(readings["several"]):
            readings = {}
        readings = readings | {"one": one} if _are_lists(lines) else {"one": one} | readings
        if lines[SEVERAL:] and len(lines) % 2 == 0 and names_of(one) == lines:
            readings["other"] = one[::2]
        if capitals[SEVERAL:] and min(capitals) > 1:
            job = {"job": [person._replace(name=person.name.partition(" ")[2]) for person in one]}
            are_jobs = 2 * len({name.split()[0] for name in names_of(one)}) > len(capitals)
            # Hardly any cast has three names each.
            readings = job | readings if min(capitals) > 2 and are_jobs else readings | job
    return {reading: _told_apart(people) for reading, people in readings.items()}


def is_in_pairs(text: str) -> bool:
    """Whether every line is like "Ann, Gent", which may be one person as well as two."""
    lines = lines_of(text)
    return len(lines) >= SEVERAL and _are_pairs(lines) and _are_lists(lines)


def names_of(people: list[Person]) -> list[str]:
    return [person.name for person in people if person.name]


def _are_pairs(lines: list[str]) -> bool:
    pairs = [split_cast(f"{line},") for line in lines]
    return all(is_a_list(line) for line in lines) and all(
        len(pair) == 2 and (is_a_name(pair[1]) or pair[1].islower()) for pair in pairs
    )


def _are_lists(lines: list[str]) -> bool:
    """Whether the people stand several to a line. Many lines of a few names each are a person each."""
    if _are_pairs(lines):
        return all("," in line for line in lines)
    lengths = [len(split_cast(f"{line},")) for line in lines if is_a_list(line)]
    others = sum(not is_a_list(line) and not is_a_name(line) for line in lines)
    return bool(lengths) and (
        max(lengths) > len(lines) or (len(lengths) >= others and not lines[SEVERAL + 1 :])
    )


def _one_to_a_line(lines: list[str]) -> list[Person]:
    """The person on each line. Prose is about something else, if most lines go on in another way."""
    looks = list(map(_look_of, lines))
    usual, count = Counter(looks).most_common(1)[0]
    # A sentence may lead up to the first name.
    if usual in ("(", ",") and usual in (_look_of(lines[0][lines[0].find(n) :]) for n in names_in(lines[0])):
        looks[0] = usual

    places = [at for at, look in enumerate(looks) if look == usual]

    def is_prose(at: int) -> bool:
        is_at_an_end = not places[0] < at < places[-1]
        is_unlike = looks[at] != usual and (
            looks[at] in ("a", ":") or (is_at_an_end and looks[at] not in ("", "(", ","))
        )
        is_heading = at == 0 and bool(NAMES_HEADING.fullmatch(lines[at]))
        return is_heading or (count >= SEVERAL and is_unlike and not lines[at].isalpha())

    people = iter(_named([line for at, line in enumerate(lines) if not is_prose(at)]))
    return [Person("", line) if is_prose(at) else next(people) for at, line in enumerate(lines)]


def _look_of(line: str) -> str | None:
    """The character after the name that a line starts with: "a" for any letter, and "0" for any digit."""
    follows = after_name(line)
    return follows and ("a" if follows[0].isalpha() else "0" if follows[0].isdecimal() else follows[0])


def _in_lists(lines: list[str]) -> list[Person]:
    """The people in lines with commas. Beside a list of names, a line of prose is about something else."""
    if any(map(is_a_list, lines)) and any(map(names_in, lines)):
        lines = [line for line in lines if is_a_list(line) or is_a_name(line) or line.endswith(",")]
    items = split_cast(text := "\n".join(lines))
    named = [item for item in items if names_in(item)]
    # What has no capital is an age or a job if it stands beside each name, and else a name that was typed so.
    are_asides = len(named) > 1 and len(items) >= max(2 * len(named) - 1, SEVERAL + 1)
    kept = [item for item in items if names_in(item) or not (are_asides or item[0].isdecimal())]
    in_quotes = set(QUOTED.findall(text.replace("\n", ",")))
    people = _named(kept if kept[1:] else items)
    return [each._replace(name=each.written) if each.written in in_quotes else each for each in people]


def _named(items: list[str]) -> list[Person]:
    """The name in each item. Words that run on from it go if others have them too, or if they are many."""
    starts = [
        tidy(_START_OF_ASIDE.split(item, maxsplit=1)[0]) or tidy(BRACKET.sub("", item)) for item in items
    ]
    # Words that most items start with, as in "Flag of Belgium Ann Smit", are nobody's name.
    while all(names_in(start.partition(" ")[2]) for start in starts) and _do_start_alike(starts):
        starts = [start.partition(" ")[2] for start in starts]
    runs = list(map(names_in, starts))
    if not any(runs) and all(re.search(r" \d", start) for start in starts):
        starts = [re.sub(r" \d.*", "", start) for start in starts]
    is_usual = sum(bool(found) and found != [start] for found, start in zip(runs, starts, strict=True)) > 1
    runs_each = max(1, median_low(map(len, runs or [[]])))
    people = []
    for at, (item, start, found) in enumerate(zip(items, starts, runs, strict=True)):
        # A sentence that leads up to a name has capitals of its own.
        name = found[-runs_each if at == 0 or "(" in item else 0 :][0] if found else start
        is_a_couple = start in (f" {joiner} ".join(found) for joiner in AND)
        if is_a_couple or not (is_usual or is_a_name(start) or len(start.split()) > len(name.split()) + 1):
            name = start
        people.append(Person(tidy(quoted[1]) if (quoted := QUOTED.match(item)) else name or tidy(item), item))
    # So has a job at its start, where the other names follow theirs.
    after_a_job = [name for name, written in people if not written.startswith(name)]
    if 2 * len(after_a_job) > len(people) and people[0].written.startswith(people[0].name):
        rest = people[0].name.partition(" ")[2]
        if rest[:1].isupper() and rest.count(" ") >= min(name.count(" ") for name in after_a_job):
            people[0] = people[0]._replace(name=rest)
    return people


def _do_start_alike(items: list[str]) -> bool:
    uses = Counter(item.split()[0] for item in items)
    return max(uses.values(), default=0) > max(SEVERAL, len(items) // 2)


def _told_apart(people: list[Person]) -> list[Person]:
    """`people`, with as many of a namesake's other words as it takes to tell them from the rest."""
    namesakes = defaultdict[str, list[Person]](list)
    for person in people:
        namesakes[fold(person.name)].append(person)
    longer = {name: iter(_longer_names(each)) for name, each in namesakes.items() if name and each[1:]}
    return [
        person._replace(name=next(longer[fold(person.name)])) if fold(person.name) in longer else person
        for person in people
    ]


def _longer_names(namesakes: Sequence[Person]) -> list[str]:
    parts = [re.split(r"[,;|\t](?![^()]*\))", person.written) for person in namesakes]
    for count in range(1, max(map(len, parts)) + 1):
        names = [tidy(re.sub("[,;]", "", " ".join(each[:count]))) for each in parts]
        if len(set(map(fold, names))) == len(names):
            break
    return names
