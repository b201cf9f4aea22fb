"""Finding names in running text, by their capitals."""

import re
from itertools import groupby

from molehill.season.lists import split_cast
from molehill.season.names import tidy

BRACKET = re.compile(r"\([^()]*\)?")
_PARTICLE = (
    r"(?:(?:in|op|aan) (?=de|het|['’]t))?"
    r"(?:van(?:de[nr]?)?|v\.?d\.?|de[nrl]?|het|['’‘]t|te[nr]?|[ae]l|d[aiou]s?|l[ae]|von|bin|ben) "
)
_WORD = re.compile(rf"(?:{_PARTICLE}){{0,3}}[^\s,;:()|/!?]+|\S")


def names_in(words: str) -> list[str]:
    """Each run of capitalised words outside brackets. It may have particles in it, as "Jan van Dijk" has."""
    found = _WORD.findall(BRACKET.sub(",", words))
    runs = groupby(found, lambda word: any(map(str.isupper, word.rpartition(" ")[2])))
    return [re.sub(r"(?<=\w{3})\.$", "", " ".join(run)) for is_name, run in runs if is_name]


def after_name(words: str) -> str | None:
    """What follows the name that `words` start with. None if they start with something else."""
    name = next(iter(names_in(words)), "")
    return words.removeprefix(name).lstrip() if name and words.startswith(name) else None


def is_a_name(words: str) -> bool:
    return after_name(tidy(BRACKET.sub("", words))) in ("", ".", ",")


def is_a_list(line: str) -> bool:
    """Whether a line has several items, nearly all of them names. In a longer list a job may come first."""
    items = split_cast(f"{line},")
    named = sum(after_name(item) is not None or bool(items[2:] and names_in(item)) for item in items)
    return len(items) > 1 and not re.match("[^,(]*:", line) and (4 * named > 3 * len(items) or line.islower())
