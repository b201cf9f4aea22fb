"""A cast as people type or paste it."""

import re
from collections.abc import Sequence

from molehill.language import current
from molehill.season.names import AND, tidy

BULLET = re.compile(r"^\s*(?:[-–—*]\s|[•·▪◦]|\d+[.)](?!\d))\s*")
_LABEL = re.compile(r"(?i)^\s*(?:de |the )?(?:kandidaten|deelnemers|candidates|cast)\s*[:=]")
_NAME_HEADING = re.compile(r"(?i)(?:voor)?naam|names?|kandida(?:at|ten)|candidates?|deelnemers?")
_BETWEEN_NAMES = re.compile(r"[,;•·|]| / ")
_AND = "|".join(map(re.escape, AND))
_JOINER = re.compile(rf"(?i)(?:^|\s)(?:{_AND})(?=\s|$)|(?<=\w\w)&(?=\w\w)")
_QUOTED = re.compile(rf'(?i)(?:^|[,;]|\s(?:{_AND}))\s*["“]([^"“”]+)["”](?=\s*(?:[,;]|$|(?:{_AND})\s))')
FOOTNOTE = re.compile(r"(?<=[\w)])(?:\s?\[(?:(?:noot|note) )?(?:\d+|[a-z])\]|[¹²³⁴-⁹†‡])+")
_STARRED = re.compile(r"(?<=\w)\*+(?!\w)|(?<!\w)\*+(?=\w)")
_THE_CAST = r"(?:kandidaten|deelnemers|candidates|contestants|cast)"
_PAGE_HEADING = re.compile(
    rf"(?im)^[ \t]*+(?:(?:de |the )?{_THE_CAST}(?: ?\[.*\])?|[^,\n]+:)[ \t\r]*$"
    rf"|^[^,\n]*\b{_THE_CAST}\b[^,\n:]*?(?::| zijn:?| are:?)(?= )"
    r"|^[^,\n]*\bdoen mee:?(?= )"
)
_AGE = r"(?:leeftijd|age)?[ :]*\b[1-9]\d\b(?: ?(?:jaar|jr|j|years?(?: old)?)\b\.?)?"
_AGE_IN_BRACKETS = re.compile(rf"(?i)\s*\({_AGE}(?:,[^()]*)?\)")
_DETAILS = re.compile(rf"(?i)\s*(?:[,(|:]| [-–—] |\s(?={_AGE})| uit | from ).*")
_JOBS = (
    r"(?:oud-|ex-|former |tv-|radio-?|sport-?|top-?)?(?:act(?:eur|rice|or|ress)|zanger(?:es)?|singer|rapper"
    r"|presentat(?:or|rice)|presenter|cabareti(?:er|[eè]re)|comedian|\w*journaliste?|schrij(?:ver|fster)|dj"
    r"|nieuwslezer(?:es)?|verslagge(?:ver|efster)|influencer|youtuber|(?:programma|theater|radio|film)maker|muzikant|model"
    r"|voetbal(?:ler|ster)|schaats(?:er|ster)|sporter|kok|weer(?:man|vrouw))"
)
_JOB_BEFORE_A_NAME = re.compile(
    rf"(?:^|(?<=, )|(?<= en )|(?<= and ))(?i:{_JOBS}(?:(?: en | and |/){_JOBS})?) (?=[A-ZÀ-Þ])"
)
_JOB = re.compile(rf"(?i){_JOBS}(?:(?: en | and |/|, ){_JOBS})?")
_ABOUT_THE_PAGE = re.compile(
    r"(?i)(?:presentatie|presentator|host|lees (?:ook|meer)|read (?:also|more)|foto|photo|bron|source) ?:"
)
_MORE_NAMES = re.compile(rf"\), [A-Z][^,]*(?:,| (?:{_AND})) [A-Z]")
# After a name, an age, a dash or a word in lower case shows that the rest of its line is about them.
_TELLS_MORE = re.compile(
    rf"[,(|]\s*{_AGE}|\s\d\d (?:jaar|years)| [-–—] \S|: \S|, (?!(?:{_AND}) )[a-z]| uit [A-Z]"
)


def visible(pasted: str) -> str:
    """Without the unseen marks that a chat app or a web page puts in a list."""
    return re.sub("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", "", pasted)


def _name_column(text: str) -> str:
    """The names in rows pasted from a table, which has a heading over them or numbers beside them."""
    rows = [line.split("\t") for line in text.splitlines() if line.strip()]
    if len(rows) < 2:
        return text
    if headed := [at for at, cell in enumerate(rows[0]) if _NAME_HEADING.fullmatch(cell.strip())]:
        return "\n".join(row[headed[0]] for row in rows[1:] if row[headed[0] :])
    columns = list(zip(*rows, strict=False))
    worded = [column for column in columns if any(letter.isalpha() for letter in "".join(column))]
    numbered = [column for column in columns if all(cell[:1].isdecimal() for cell in column)]
    names = [column for column in worded if not _are_jobs(column)]
    return "\n".join(names[0]) if names and (numbered or names != worded) else text


def _are_jobs(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and 2 * sum(bool(_JOB.fullmatch(cell.strip())) for cell in cells) >= len(cells)


def without_details(pasted: str) -> str:
    """A list of people from a page, without the ages, jobs, towns and footnotes that go with the names."""
    text = re.sub(" +", " ", visible(pasted))
    text = _PAGE_HEADING.sub("", _LABEL.sub("", _name_column(_with_tabs(text))))
    text = _STARRED.sub("", FOOTNOTE.sub("", text))
    lines = [words for line in text.splitlines() if (words := BULLET.sub("", line).strip())]
    lines = [line for line in lines if not _ABOUT_THE_PAGE.match(line)]
    if sum(len(_JOB_BEFORE_A_NAME.findall(line)) for line in lines) > 1:
        lines = [_JOB_BEFORE_A_NAME.sub("", line) for line in lines]
    aged = [
        at for at, line in enumerate(lines) if re.match(rf"(?i)\(?{_AGE}\)?(?:[,|] ?\D*| [-–—] \D*)?$", line)
    ]
    step = len(lines) // max(1, len(aged))
    jobless = [line for line in lines if not _JOB.fullmatch(line)]
    if aged[1:] and aged[0] and aged == list(range(aged[0], len(lines), step)):
        names = lines[::step]
    elif len(lines) - len(jobless) > 1 and lines[0] in jobless:
        names = lines = jobless
    elif _has_a_line_each(lines):
        names = [_DETAILS.sub("", line) for line in lines]
    else:
        names = _without_ages(lines)
    shorter = split_cast("\n".join(names))
    # What tells two Jans apart has to stay.
    return "\n".join(names if len(set(shorter)) == len(shorter) else _with_twins_whole(names, lines))


def people_in(typed: str) -> list[str]:
    """As `split_cast`, but a sentence about them loses its lead-in and their ages, as it does when pasted."""
    is_prose = _AGE_IN_BRACKETS.search(typed) or _PAGE_HEADING.search(typed)
    names = split_cast(without_details(typed) if is_prose else typed)
    aged = [found[1] for name in names if (found := re.fullmatch(rf"(?i)(.*?[^\W\d])[ :]+{_AGE}", name))]
    return aged if len(set(aged)) == len(names) > 1 else names


def first_of_pairs(pasted: str) -> list[str]:
    """The first halves of lines such as "Ann, Gent", which may as well be two names. Else nothing."""
    pairs = [split_cast(f"{line},") for line in pasted.splitlines() if re.search(r"[,;|\t] *\w", line)]
    is_in_pairs = len(pairs) == len(pasted.strip().splitlines()) > 2 and {*map(len, pairs)} == {2}
    return [first for first, _ in pairs] if is_in_pairs else []


def _with_tabs(text: str) -> str:
    """A table in Markdown or CSV, with a heading over its names, as if it came from a spreadsheet."""
    lines = [line for line in text.splitlines() if line.strip(" |:-")]
    for mark in "|;,":
        heading = lines[0].strip(" |").split(mark) if lines[1:] else []
        if heading[1:] and any(_NAME_HEADING.fullmatch(cell.strip(' *"')) for cell in heading):
            return "\n".join(
                "\t".join(cell.strip(' *"') for cell in line.strip(" |").split(mark)) for line in lines
            )
    return text


def _has_a_line_each(lines: list[str]) -> bool:
    """Whether each line is about one person. "Anna (37), Kees, Jip" is about three."""
    if any(_AGE_IN_BRACKETS.findall(line)[1:] or _MORE_NAMES.search(line) for line in lines):
        return False
    has_ages = len({line.rsplit(maxsplit=1)[0] for line in lines}) > 1 and all(
        re.search(r" [1-9]\d$", line) for line in lines
    )
    telling = sum(line[0].isupper() and bool(_TELLS_MORE.search(line)) for line in lines)
    return len(lines) > 1 and (has_ages or 2 * telling > len(lines))


def _without_ages(lines: list[str]) -> list[str]:
    return [re.sub(rf"(?i),\s*{_AGE}(?=\s*(?:[,;]|$))", "", _AGE_IN_BRACKETS.sub("", line)) for line in lines]


def _with_twins_whole(names: list[str], lines: list[str]) -> list[str]:
    step = len(lines) // len(names)
    wholes = (" ".join(lines[at : at + min(step, 2)]) for at in range(0, len(lines), step))
    if any(_BETWEEN_NAMES.search(name) for name in names):
        return lines
    return [
        tidy(_BETWEEN_NAMES.sub(" ", whole)) if names.count(name) > 1 else name
        for name, whole in zip(names, wholes, strict=False)
    ]


def split_cast(text: str) -> list[str]:
    """The names in a typed or pasted list: by lines, commas, tabs and "and", or else by spaces.

    A name in quotes stays whole, as do the couples of a list that has one on each line.
    """
    text = re.sub(r"\([^()\n]*\)", lambda aside: re.sub("[,;]", "", aside[0]), _name_column(visible(text)))
    lines = [line for line in re.split(r"[\n\r\t]", _LABEL.sub("", text).strip().strip("[]")) if line.strip()]
    has_couples = any(
        _JOINER.search(line.rstrip() + ".") for line in lines[:-1] if not re.search("[,;]", line)
    )
    parts: list[str] = []
    for line in lines:
        for at, stretch in enumerate(_QUOTED.split(BULLET.sub("", line))):
            for part in [stretch] if at % 2 else _BETWEEN_NAMES.split(stretch):
                parts += [part] if at % 2 or has_couples else _JOINER.split(part)
    names = [name for part in parts if (name := tidy(BULLET.sub("", part)))]
    if names and re.search(r"\w{3}\.$|^\w\w\.$", names[-1]) and not any("." in name for name in names[:-1]):
        names[-1] = names[-1].removesuffix(".")
    if len(lines) == 1 and not re.search(r'[,"”]\s*$', text) and names:
        # In English, "back of the car" is one possibility.
        names[-1:] = filter(None, re.split(rf"(?:^| )(?:or{'|of' if current() == 'nl' else ''}) ", names[-1]))
    words = " ".join(names).split()
    # "Jan Willem" and "Jan van Dijk" are one name each, as are both halves of "Ann Smit and Bo Peeters".
    may_be_spaced = (
        len(lines) == 1
        and not re.search(f'["“]|{_BETWEEN_NAMES.pattern}', text)
        and (len(names) == 1 or names[1:] == words[-1:])
    )
    if may_be_spaced and len(words) > 2 and len({word[0].isupper() for word in words}) == 1:
        return words
    return names
