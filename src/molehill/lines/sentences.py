"""The sentences that fill a line by themselves: headings, sets, newcomers, groups, stakes and polls.

Each function turns a match into its meaning, and the table at the end gives it its patterns.
"""

import math
import re

from molehill.errors import BadValue
from molehill.language import tr
from molehill.lines.patterns import Pattern, SentenceMatch, whole
from molehill.lines.scene import Meaning
from molehill.lines.vocabulary import MEANINGS
from molehill.season import typed
from molehill.season.cast import people_in
from molehill.season.fields import read_episode
from molehill.season.names import bare, one_or_list, without
from molehill.season.reading import Raw
from molehill.season.strengths import source_label
from molehill.season.values import read_chance, without_thousands

_MOST_WORDS_IN_A_NAME = 4


def _episode(found: SentenceMatch) -> Meaning:
    return Meaning(episode=read_episode(found.whole("which")))


def _task(found: SentenceMatch) -> Meaning:
    return Meaning(task=found.text("title"))


def _set(found: SentenceMatch) -> Meaning:
    roster, name = found.scene.roster, found.text("title")
    if bare(name) in map(bare, roster.names):
        raise BadValue(tr("{name} is already in this season.", name=name))
    return Meaning(sets={name: roster.expand(found.people("who", roster.names))})


def _refuse_prose(name: str) -> None:
    """Raises BadValue unless it looks like a name: one word, or a few with a capital first and last."""
    words = name.split()
    are_capitals = not (words[0][0].islower() or words[-1][0].islower())
    if words[1:] and not (are_capitals and len(words) <= _MOST_WORDS_IN_A_NAME):
        raise BadValue(tr("“{words}” does not look like a name.", words=name))


def _join(found: SentenceMatch) -> Meaning:
    text = found.text("who")
    if not (names := people_in(f"{text},")):
        raise BadValue(tr("Type the newcomer's name."))
    if found.scene.chosen != "join" and not re.search('["“]', text):
        for name in names:
            _refuse_prose(name)
            if not name[0].isalpha() or name[0].islower() or bare(name) in MEANINGS:
                raise BadValue(tr("A newcomer's name starts with a capital."))
    return Meaning([{"kind": "join", "who": one_or_list(names), "chance": found.chance()}])


def _split(found: SentenceMatch) -> Meaning:
    scene, groups = found.scene, list[typed.TypedGroup]()
    rest = scene.playing
    parts = re.split(r"(?<!\d)/|/(?!\d)", found.text("parts"))
    if len(parts) == 1:
        parts.append("*")
    for part in parts:
        groups.append(typed.group(part, scene.roster, scene.playing, rest))
        rest = without(rest, scene.roster.expand(groups[-1].who, scene.playing))
    if not all(group.who for group in groups):
        raise BadValue(tr("Type who is in each group, with / between the groups."))
    sizes = [0 if each.chance else len(scene.roster.expand(each.who, scene.playing)) or 1 for each in groups]
    left = max(0, 1 - math.fsum(read_chance(typed.chance(group.chance)) for group in groups if group.chance))

    def chance(group: typed.TypedGroup, size: int) -> str | float:
        if group.chance:
            return typed.chance(group.chance)
        return typed.share(size, sum(sizes)) if all(sizes) else f"{left * size / sum(sizes) * 100:.3g}%"

    written = [
        ({"name": group.name} if group.name else {}) | {"who": group.who, "chance": chance(group, size)}
        for group, size in zip(groups, sizes, strict=True)
    ]
    return Meaning([{"kind": "split", "groups": written}])


def _tally(found: SentenceMatch) -> dict[str, str]:
    """Each name with the number that stands by it, or else "": "ann 2 bo", or "2 ann, bo"."""
    tokens = [token for token in found.tokens("each") if token.kind in ("name", "number")]
    numbers_lead = bool(tokens) and tokens[0].kind == "number"
    tally, name = dict[str, str](), ""
    for token in reversed(tokens) if numbers_lead else tokens:
        if token.kind == "number" and (not name or tally[name]):
            raise BadValue(tr("{number} has no name beside it.", number=token.text))
        if token.kind == "number":
            tally[name] = token.text
        elif (name := found.scene.roster.complete(token.text, found.scene.playing)) in tally:
            raise BadValue(tr("{name} is there twice.", name=name))
        else:
            tally[name] = ""
    return dict(reversed(tally.items())) if numbers_lead else tally


def _player(found: SentenceMatch) -> str:
    """Whose stake or balance it is: the player who is named, or else the chat's sender.

    A first name will do for a player who is known by more.
    """
    if not (typed_name := found.text("player")):
        return found.scene.sender
    known = [each for each in found.scene.players if f"{bare(each)} ".startswith(f"{bare(typed_name)} ")]
    return known[0] if len({*map(bare, known)}) == 1 else typed_name


def _stake(found: SentenceMatch) -> Meaning:
    """A stake, in which names without a number share the points that are left."""
    scene, tally = found.scene, _tally(found)
    player = _player(found)
    is_said = scene.chosen == "stake" or "stake" in found.kinds or "all_on" in found.kinds
    is_implied = not scene.chosen and player and tally and all(tally.values())
    if not (is_said or is_implied) or not (tally or "nothing" in found.kinds):
        raise BadValue(tr("Type names, each with its points.") if is_said else "")
    if not is_said and found.text("player"):
        _refuse_prose(found.text("player"))
    points = {name: whole(number or "0") for name, number in tally.items()}
    if free := [name for name, number in tally.items() if not number]:
        each, extra = divmod(max(0, scene.lookups.points_of(player) - sum(points.values())), len(free))
        points |= {name: each + (at < extra) for at, name in enumerate(free)}
    return Meaning([{"kind": "stake", "by": player, "points": points}])


def _balance(found: SentenceMatch) -> Meaning:
    if (player := found.text("player")) and found.scene.chosen != "balance":
        _refuse_prose(player)
    return Meaning([{"kind": "balance", "by": _player(found), "amount": found.whole("sum")}])


def _poll(found: SentenceMatch) -> Meaning:
    """A poll, in which whole numbers for several names are votes, and other numbers are shares."""
    scene, source = found.scene, found.text("source") or "gut"
    if scene.chosen == "poll" and not found.text("source") and "gut" not in found.kinds:
        raise BadValue(tr("Start with whose view this is and a colon, as in “forum: bo 40%”."))
    poll: Raw = {"kind": "poll", "source": "gut" if source == source_label("gut") else source}
    if not (tally := _tally(found) or dict.fromkeys(scene.marked, "")):
        raise BadValue(tr("Type the start of a name."))
    *others, last = numbers = list(tally.values())
    are_whole = all(without_thousands(number).lstrip("-−").isdecimal() for number in numbers)
    if are_whole and (others or "votes" in found.kinds):
        return Meaning([poll | {"votes": {name: whole(number) for name, number in tally.items()}}])
    if not any(others):
        sure = typed.chance(last or f"{max(5, min(95, 50 + 5 * scene.leaning))}%")
        if others and last and "%" not in last:
            raise BadValue(tr("Give every name a number, or none."))
        each = f"{read_chance(sure) / len(tally) * 100:.4g}%" if others else sure
        return Meaning([poll | {"shares": dict.fromkeys(tally, each)}])
    if not all(numbers):
        raise BadValue(tr("Give every name a number, or none."))
    plain = [float(number.replace(",", ".")) for number in numbers if typed.DECIMAL.fullmatch(number)]
    if (plain and len(plain) < len(numbers)) or math.fsum(plain) > 102:
        raise BadValue(tr("Type votes as digits alone, and shares with a % sign."))
    sign = "%" if max(plain, default=0) > 1 else ""
    return Meaning([poll | {"shares": {name: typed.chance(each + sign) for name, each in tally.items()}}])


_PLACED = "stake? colon? all_on? (each=tally | nothing)"

SENTENCES = [
    Pattern("", "(episode | step) which=number", _episode),
    Pattern("task", "[task] colon? title=text?", _task),
    Pattern("", "groups colon? parts=text", _split),
    Pattern("poll", "[poll] source=label colon [each=tally]", _poll),
    Pattern("gut", "[gut] colon? [each=tally]", _poll),
    Pattern("balance", "[balance] player=label? colon? sum=number points?", _balance),
    Pattern("stake", f"{_PLACED} (by player=label)?", _stake),
    Pattern("stake", f"stake? player=label colon {_PLACED}", _stake),
    Pattern("", "title=label equals (who=people | nobody)?", _set),
    Pattern("join", "who=label joins (with? chance=number)?", _join),
]
SHORT_SENTENCES = [
    Pattern("poll", "each=tally", _poll),
    Pattern("join", "who=label (with chance=number)", _join),
    Pattern("join", "who=label", _join),
]
