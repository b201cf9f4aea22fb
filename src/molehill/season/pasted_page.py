"""A cast that was copied from a page or a chat, as a line for each person or list of people.

Whatever repeats for each person is a table: cells between tabs or bars, or cards of a few lines. Its names
are in the column that looks most like names, and the other columns become a bracket after them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean, median_low

from molehill.season.lists import BULLET, FOOTNOTE, named_column, split_cast, visible
from molehill.season.name_runs import after_name, is_a_list, is_a_name, names_in

# So many lines that are alike make a pattern.
SEVERAL = 3
_MOST_LINES_ON_A_CARD = 6
_SENDER = r"^\[?[\d ,./-]*\d:\d\d[^]\n-]{0,14}(?:\]| -) [^:\n]*:"
_PICTURES = "\\d?[\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\u200d\ufe0f\u20e3]+"
_TAGS = r"(?<!\S)#\w+|(?<=[a-z]) @[\w.]+ *$|@"
_STARS = r"(?<=\w)\*+(?!\w)|(?<!\w)\*+(?=\w)"
_DECORATION = re.compile("|".join([_SENDER, _PICTURES, _TAGS, _STARS]), re.MULTILINE)
_BETWEEN_PEOPLE = re.compile(r"(?<=\)) (?=[A-ZÀ-Þ][^,()\t|]*\()")
_BEFORE_A_LABEL = re.compile(r"(?<=[a-z]{3}[.!]) (?=[A-Z][a-z ]{2,30}: )")
_BETWEEN_SENTENCES = re.compile(r";(?![^()]*\)) *(?:(?:and|en) )?|(?<=[a-z)]{3})\. ")

Rows = list[list[str]]


def lines_of(pasted: str) -> list[str]:
    # A terminal pastes its line ends as carriage returns.
    text = _BEFORE_A_LABEL.sub("\n", "\n".join(visible(pasted).splitlines()))
    text = named_column(_DECORATION.sub(" ", FOOTNOTE.sub("", text)))
    lines = [
        _BETWEEN_PEOPLE.sub(", ", re.sub("[ \xa0]+", " ", line).strip(" ")) for line in text.splitlines()
    ]
    bulleted = list(filter(BULLET.match, lines))
    lines = _without_lead_ins([BULLET.sub("", line) for line in (bulleted if bulleted[SEVERAL:] else lines)])
    blocks = [list(block) for is_filled, block in groupby(lines, _is_filled) if is_filled]
    lines = [line for block in blocks for line in block]
    longest = max(blocks, key=len, default=[])
    main = longest if 2 * len(longest) > len(lines) else lines
    if rows := _cells(lines) or _blocks_as_cards(blocks) or _lines_as_cards(main):
        return _names_first(rows)
    # Around a long list, as in a letter, a block with anything but names is about something else.
    if longest[SEVERAL + 1 :]:
        about_people = [block for block in blocks if block[SEVERAL - 1 :] or all(map(_is_only_a_name, block))]
        return [line for block in about_people for line in block]
    if len(lines) == 1 and "," not in lines[0] and len(parts := re.split(" [-–—] ", lines[0])) > SEVERAL:
        return parts
    sentences = [part for line in lines for part in _BETWEEN_SENTENCES.split(line) if part]
    return sentences if len(lines) <= SEVERAL + 1 and len(sentences) > len(lines) + 1 else lines


def _is_only_a_name(line: str) -> bool:
    return is_a_name(line) and not line.endswith(",")


def _is_filled(line: str) -> bool:
    return bool(line.strip(" |:-\t"))


def _without_lead_ins(lines: list[str]) -> list[str]:
    """The lines without the words before a colon, where those recur or introduce a list."""
    found = [re.match(r"([^:\"“]+):(?!\d)\s*(.*)", line) for line in lines]
    uses = Counter(each[1].rstrip(" 0123456789") for each in found if each and each[2])

    def is_lead_in(label: str, rest: str) -> bool:
        count = len(names_in(rest)) or len(split_cast(rest)) * is_a_list(rest)
        is_for_a_list = count >= max(2, uses.total())
        return (
            not rest
            or uses[label.rstrip(" 0123456789")] >= SEVERAL
            or (is_for_a_list and not is_a_list(label))
        )

    return [
        each[2] if each and is_lead_in(*each.groups()) else line
        for line, each in zip(lines, found, strict=True)
    ]


def _cells(lines: list[str]) -> Rows:
    rows = [re.split(r" *[\t|] *", line.strip(" |")) for line in lines if re.search(r"[\t|]", line)]
    is_of_names = len(rows) < SEVERAL and all(is_a_name(cell) for row in rows for cell in row)
    return rows if 2 * len(rows) > len(lines) > 1 and not is_of_names else []


def _blocks_as_cards(blocks: Rows) -> Rows:
    cards = [block for block in blocks if 1 < len(block) <= _MOST_LINES_ON_A_CARD]
    if len(cards) < SEVERAL or 2 * len(cards) <= len(blocks):
        return []
    return [card for card in cards if len(card) >= median_low(map(len, cards)) or is_a_name(card[0])]


def _lines_as_cards(lines: list[str]) -> Rows:
    """The most regular way to cut lines into cards, with a line or two to spare at either end."""
    looks = [(is_a_name(line), " " in line, any(map(str.isdecimal, line))) for line in lines]

    def regularity(starts: range) -> tuple[float, int]:
        cards = [looks[at : at + starts.step] for at in starts]
        places = [list(map(set, zip(*place, strict=True))) for place in zip(*cards, strict=True)]
        differ = [{True} in look and {False} in look for look in zip(*places, strict=True)]
        # A few names with a surname or an age may be evenly spaced by chance.
        has_two_kinds = differ[0] or (any(differ) and len(cards) > SEVERAL + 1)
        steady = fmean(len(look) == 1 for place in places for look in place)
        return steady if has_two_kinds and places[0][0] == {True} else 0, len(starts) * starts.step

    ways = [
        starts
        for step in range(2, _MOST_LINES_ON_A_CARD + 1)
        for starts in (range(start, len(lines) - step + 1, step) for start in range(SEVERAL))
        if len(starts) >= SEVERAL and len(lines) - starts[-1] - step < SEVERAL
    ]
    best = max(ways, key=regularity, default=None)
    return [lines[at : at + best.step] for at in best] if best and regularity(best)[0] else []


def _names_first(rows: Rows) -> list[str]:
    columns = list(zip(*rows, strict=False))
    at = columns.index(max(columns, key=_likeness_to_names))
    return [f"{row[at]} ({re.sub('[()]', '', ' '.join(row[:at] + row[at + 1 :]))})" for row in rows]


def _likeness_to_names(column: Sequence[str]) -> tuple[bool, bool]:
    """Whether most cells start with a different name, and whether nearly all of those have a surname."""
    names = [names_in(cell)[0] for cell in column if after_name(cell) is not None]
    are_different = 2 * len({name.split()[0] for name in names}) > len(column)
    return are_different, are_different and 4 * sum(" " in name for name in names) > 3 * len(column)
