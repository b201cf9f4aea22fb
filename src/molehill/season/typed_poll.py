"""A poll as it is typed, or pasted from a spreadsheet or a web page. Raises BadValue where it is unclear."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import Roster, bare, tidy
from molehill.season.poll_words import (
    HEADING,
    TOTAL,
    UNITS,
    WHEN,
    cleaned,
    is_a_remark,
    is_known,
    refuse_unread_number,
)
from molehill.season.typed import DECIMAL, NUMBER, chance, numbered, retyped
from molehill.season.typed_cast import BULLET
from molehill.season.values import read_chance, read_count, without_thousands

_NO_PICK = re.compile(
    r"(?i)others?|someone else|(?:i )?don't know"
    r"|(?:iemand )?anders?|overige?|(?:ik )?weet (?:het )?niet|geen idee"
)
_LONGEST_NAME = 200
_PUNCTUATION = " ,:=-–—()[]\"'*"


class TypedPoll(NamedTuple):
    """`key` is the entry's key for `values`. It is "names" if none has a number, and the values are ""."""

    key: Literal["votes", "shares", "names"]
    values: dict[str, int | float | str]

    def __str__(self) -> str:
        """On one line, as it can be typed again."""
        shown = retyped if self.key == "shares" else str
        return ", ".join(f"{name} {shown(value)}".rstrip() for name, value in self.values.items())


class _Token(NamedTuple):
    text: str
    is_name: bool


def poll(typed: str, roster: Roster, likely: Sequence[str] = ()) -> TypedPoll:
    typed = cleaned(typed, roster)
    if not re.search(r"[\n\r\t]", typed.strip()):
        typed = typed.partition("? ")[2] or typed
        try:
            pairs = numbered(UNITS.sub(" ", typed), roster, likely, sets=False)
        except BadValue:
            # One line of a page may have ranks, or both votes and shares.
            if not all(is_known(word, roster) for word in re.findall(r"[^\W\d]+", UNITS.sub("", typed))):
                raise
        else:
            return _votes_or_shares(pairs)
    return _votes_or_shares(_one_number_each(_paired(list(_tokens(typed, roster, likely)))))


def _tokens(pasted: str, roster: Roster, likely: Sequence[str]) -> Iterator[_Token]:
    """The names and numbers, without headings and totals. An unknown name with a number is refused."""
    unknown, has_begun, has_rows = "", False, False
    for line in pasted.splitlines():
        line = BULLET.sub("", line)
        if is_a_remark(line, roster):
            continue
        line = WHEN.sub("week", line)
        found = [token for cell in re.split(r"[\t;|]", line) for token in _in_cell(cell, roster, likely)]
        words = UNITS.sub("", NUMBER.sub("", line)).strip(_PUNCTUATION + "\t;|")
        if TOTAL.match(line) and not roster.length_of_first(tidy(line), exactly=True):
            if has_begun:
                return
        elif any(token.is_name for token in found) and not line.rstrip().endswith("?"):
            if all(token.is_name for token in found):
                refuse_unread_number(line, [token.text for token in found])
            else:
                has_rows = True
            unknown, has_begun = "", True
            yield from found
        elif HEADING.search(words) or (found and _NO_PICK.fullmatch(words)):
            continue
        elif has_rows and not words and line.startswith("\t"):
            # A spreadsheet's total, with no label.
            continue
        elif found and (words or unknown):
            Roster(roster.names, is_question=roster.is_question).find(words or unknown)
        elif words:
            unknown = words if has_begun else ""
        else:
            yield from found


def _in_cell(cell: str, roster: Roster, likely: Sequence[str]) -> Iterator[_Token]:
    text, follows_words = tidy(cell), False
    while (text := re.sub(r"^(?:[^\w.-]|[.-](?!\d))+", "", text)) and not _is_total(text, roster):
        if not follows_words and (end := _length_of_name(text, roster)):
            yield _Token(roster.complete(text[:end], likely), True)
            follows_words = True
        elif found := NUMBER.match(text):
            yield _Token(found[0], False)
            end, follows_words = found.end(), False
        else:
            # A surname, or a word such as "votes".
            end = len(re.split(r"(?<=.)[\s(\[]", text, maxsplit=1)[0])
            follows_words |= not UNITS.match(text)
        text = text[end:]


def _is_total(text: str, roster: Roster) -> bool:
    return bool(TOTAL.match(text)) and not roster.length_of_first(text, exactly=True)


def _length_of_name(text: str, roster: Roster) -> int:
    """A page's words are not the starts of names, but a first name will do for a longer one."""
    text = text[:_LONGEST_NAME].replace('"', " ")
    first = re.split(r"[\s,:]", text, maxsplit=1)[0]
    is_first_name = any(bare(name).startswith(f"{bare(first)} ") for name in roster.names)
    return roster.length_of_first(text, exactly=True) or (len(first) if is_first_name else 0)


def _paired(tokens: list[_Token]) -> dict[str, list[str]]:
    places = [at for at, token in enumerate(tokens) if token.is_name]
    if not places:
        raise BadValue(tr("There is no name in this that the file has."))
    names = [tokens[at].text for at in places]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise BadValue(tr("{name} is there twice.", name=twice), tr("Paste one poll at a time."))
    if len(names) > 1 and places[-1] == len(names) - 1 < len(tokens) - 1:
        return _under_each_other(names, [token.text for token in tokens[len(names) :]])
    ranks = [tokens[at - 1].text for at in places]
    if places[0] and not tokens[-1].is_name and ranks == [str(rank + 1) for rank in range(len(names))]:
        return _paired([token for at, token in enumerate(tokens) if at + 1 not in places])
    if places[0] and not tokens[-1].is_name:
        hint = tr("Paste only the names and one column of numbers.")
        raise BadValue(tr("It is unclear which number goes with which name."), hint)
    pairs: dict[str, list[str]] = {}
    for token in reversed(tokens) if places[0] else tokens:
        if token.is_name:
            numbers = pairs[token.text] = []
        else:
            numbers.append(token.text)
    return {name: pairs[name] for name in names}


def _under_each_other(names: list[str], numbers: list[str]) -> dict[str, list[str]]:
    """A row of names over a row of numbers, which may end in their total."""
    if len(numbers) == len(names) + 1 and _is_sum(numbers[-1], numbers[:-1]):
        numbers = numbers[:-1]
    if len(numbers) != len(names):
        raise BadValue(tr("Give every name a number, or none."))
    return {name: [number] for name, number in zip(names, numbers, strict=True)}


def _is_sum(total: str, parts: Sequence[str]) -> bool:
    counts = [without_thousands(number) for number in (total, *parts)]
    return all(map(str.isdecimal, counts)) and read_count(total) == sum(map(read_count, parts))


def _one_number_each(pairs: dict[str, list[str]]) -> dict[str, str]:
    """Where there are both votes and shares, the votes are the more exact, if they fit the shares."""
    *others, last = pairs.values()
    if len(last) == 2 and _is_sum(last[1], [last[0], *(numbers[0] for numbers in others if numbers)]):
        last.pop()
    pairs = {name: numbers for name, numbers in pairs.items() if numbers} or pairs
    if all(len(numbers) < 2 for numbers in pairs.values()):
        return {name: "".join(numbers) for name, numbers in pairs.items()}
    shares, votes = {}, {}
    for name, numbers in pairs.items():
        percentages = [number for number in numbers if "%" in number]
        if len(percentages) != 1:
            hint = tr("Paste only the names and one column of numbers.")
            raise BadValue(tr("{name} has several numbers.", name=name), hint)
        shares[name] = percentages[0]
        votes[name] = next((without_thousands(number) for number in numbers if "%" not in number), "")
    if all(map(str.isdecimal, votes.values())) and (total := sum(map(read_count, votes.values()))):
        gaps = (abs(int(votes[name]) / total - read_chance(share)) for name, share in shares.items())
        return votes if max(gaps) < 0.01 else shares
    return shares


def _votes_or_shares(pairs: dict[str, str]) -> TypedPoll:
    if not any(pairs.values()):
        return TypedPoll("names", dict(pairs))
    if not all(pairs.values()):
        raise BadValue(tr("Give every name a number, or none."))
    if all(re.fullmatch(r".+[.,]00?", number) for number in pairs.values()):
        pairs = {name: re.sub(r"[.,]00?$", "", number) for name, number in pairs.items()}
    plain = {
        name: float(number.replace(",", ".")) for name, number in pairs.items() if DECIMAL.fullmatch(number)
    }
    grouped = [number for number in pairs.values() if without_thousands(number) != number]
    are_percentages = len(plain) == len(pairs) and abs(math.fsum(plain.values()) - 100) <= 2
    are_whole = all(re.fullmatch(r"[-−+]?\d+", without_thousands(number)) for number in pairs.values())
    if are_whole and not (grouped and are_percentages):
        return TypedPoll("votes", {name: read_count(number) for name, number in pairs.items()})
    if grouped:
        hint = tr("Type votes as digits alone, and shares with a % sign.")
        raise BadValue(tr("Is {number} a number of votes, or a share?", number=grouped[0]), hint)
    has_sign = any("%" in str(chance(number)) for name, number in pairs.items() if name not in plain)
    if not has_sign and all(value <= 1 for value in plain.values()):
        return TypedPoll(
            "shares", {name: plain[name] if name in plain else chance(pairs[name]) for name in pairs}
        )
    unclear = [
        name for name, value in plain.items() if (0 < value < 1 if has_sign else not value.is_integer())
    ]
    if any(len(re.findall(r"\d[\d.,]*", number)) > 1 for number in pairs.values()):
        # Beside "30 of 50", a 12 may be 12 of 50.
        unclear += [name for name, value in plain.items() if value >= 1]
    if unclear and not are_percentages:
        hint = tr("Type votes as digits alone, and shares with a % sign.")
        raise BadValue(tr("What does {number} stand for?", number=pairs[unclear[0]]), hint)
    return TypedPoll(
        "shares", {name: chance(f"{pairs[name]}%" if name in plain else pairs[name]) for name in pairs}
    )
