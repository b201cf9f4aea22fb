"""The clauses that tell what happened, of which one line may hold several.

Each function turns a match into entries, and the table at the end gives it its patterns.
"""

from collections import Counter
from collections.abc import Sequence

from molehill.errors import BadValue
from molehill.language import tr
from molehill.lines.patterns import Pattern, SentenceMatch, whole
from molehill.season import typed
from molehill.season.names import one_or_list, without
from molehill.season.reading import Raw
from molehill.season.strengths import worded_ratio

# What ↑ and ↓ go through, if the line does not name the prize.
_FROM_THE_POT = ((1, 0), (2, 0), (3, 0), (4, 0), (None, 1))


def _clue(found: SentenceMatch) -> list[Raw]:
    clue: Raw = {"kind": "clue", "who": one_or_list(found.someone())}
    if "against" in found.kinds:
        if_mole, if_not = typed.chance(found.word("so")), typed.chance(found.word("else"))
        return [clue | {"if_mole": if_mole, "if_not": if_not}]
    if "ratio" in found.kinds:
        return [clue | {"ratio": typed.ratio(found.word("times"))}]
    level = 1 if "suspicious" in found.kinds else -1
    # The arrows skip level 0, which would be no clue at all.
    return [clue | {"ratio": worded_ratio((level + found.scene.leaning) or -level)}]


def _opinions(found: SentenceMatch, kind: str, episode: int) -> list[Raw]:
    """An answer or a suspicion for each giver, among those who were there in `episode`."""
    scene, present = found.scene, found.scene.whereabouts.present_in(episode)
    givers = found.people("by", present) or [scene.highlighted]
    entries = []
    for giver in scene.roster.expand(givers, present):
        is_said = found.tokens("who") or "nobody" in found.kinds
        who = found.people("who", present, rest=without(present, [giver])) if is_said else list(scene.marked)
        if not (giver and (who or "nobody" in found.kinds)):
            raise BadValue(tr("Type who says so, and then whom they point at."))
        entries.append({"kind": kind, "by": giver, "who": who if kind == "answer" else one_or_list(who)})
    return entries


def _suspicion(found: SentenceMatch) -> list[Raw]:
    return _opinions(found, "suspicion", found.scene.episode)


def _answer(found: SentenceMatch) -> list[Raw]:
    scene = found.scene
    given_in = found.whole("when") if found.tokens("when") else scene.given_in
    if given_in is None or given_in == scene.episode:
        return _opinions(found, "answer", scene.episode)
    return [answer | {"given_in": given_in} for answer in _opinions(found, "answer", given_in)]


def _money(found: SentenceMatch) -> list[Raw]:
    scene, amount = found.scene, found.whole("sum")
    is_said = "won" in found.kinds or found.word("sum").startswith("+")
    if "lost" in found.kinds or (scene.leaning % 2 and not is_said):
        amount = -abs(amount)

    def others(part: str) -> Sequence[str]:
        return without(scene.playing, scene.roster.expand(found.people(part, rest=()), scene.playing))

    helpers = found.people("helpers", rest=others("who"))
    if found.is_only("who", "all") or (helpers and not found.tokens("who")):
        who = []
    else:
        who = found.people("who", rest=others("helpers")) if found.tokens("who") else found.someone()
    return [{"kind": "money", "amount": amount, "who": one_or_list(who), "helpers": helpers}]


def _prizes(found: SentenceMatch) -> tuple[int | None, int]:
    """How many jokers, if any are named, and how many exemptions."""
    counts, count = Counter[str](), 1
    for token in found.tokens("what"):
        if token.kind in ("number", "ratio"):
            count = whole(token.text)
        elif token.kind != "and":
            counts["jokers" if token.kind == "joker" else "exemptions"] += count
            count = 1
    if abs(counts["exemptions"]) > 1:
        raise BadValue(tr("Log one exemption at a time."))
    return counts.get("jokers"), counts["exemptions"]


def _prize_for(who: Sequence[str], jokers: int | None, exemptions: int, times: int = 1) -> Raw:
    """A prize for each of `who`, so many `times`. Below 0, they give it up."""
    prize: Raw = {"kind": "prize", "jokers": {} if jokers is None else dict.fromkeys(who, jokers * times)}
    return prize | ({"exempt" if exemptions * times > 0 else "not_exempt": list(who)} if exemptions else {})


def _prize(found: SentenceMatch) -> list[Raw]:
    jokers, exemptions = _prizes(found)
    if not found.tokens("what"):
        jokers = found.whole("jokers") if found.tokens("jokers") else 1
    if "lost" in found.kinds:
        jokers, exemptions = jokers and -abs(jokers), -abs(exemptions)
    prize = _prize_for(found.someone(), jokers, exemptions)
    return [prize | {"kind": "test"} if "plays" in found.kinds else prize]


def _gift(found: SentenceMatch) -> list[Raw]:
    takers, prizes = found.someone("taker"), _prizes(found)
    count = len(found.scene.roster.expand(takers, found.scene.playing))
    return [_prize_for(found.someone(), *prizes, times=-count), _prize_for(takers, *prizes)]


def _from_the_pot(found: SentenceMatch) -> list[Raw]:
    """A prize bought from the pot: a loss, a prize and perhaps a clue. In one task, they count once."""
    who = found.someone()
    prizes = _prizes(found) if found.tokens("what") else _FROM_THE_POT[found.scene.leaning % 5]
    loss = {"kind": "money", "amount": -abs(found.whole("sum")), "who": one_or_list(who)}
    entries = [loss, _prize_for(who, *prizes)]
    if found.tokens("times") or "suspicious" in found.kinds:
        ratio = typed.ratio(found.word("times")) if found.tokens("times") else worded_ratio(1)
        entries.append({"kind": "clue", "who": loss["who"], "ratio": ratio, "tag": "egoism"})
    return entries


def _attempts(found: SentenceMatch) -> list[Raw]:
    scene = found.scene
    has_passed = "passed" in found.kinds or ("failed" not in found.kinds and scene.leaning % 2)
    named = [name for each in found.earlier for key in ("failed", "passed") for name in each.get(key, ())]
    rest = without(scene.playing, scene.roster.expand(named, scene.playing))
    who = found.people("who", rest=rest) if found.tokens("who") else found.someone()
    count = found.whole("times") if found.tokens("times") else 1
    return [{"kind": "attempts", "passed" if has_passed else "failed": dict.fromkeys(who, count)}]


def _screens(found: SentenceMatch) -> list[Raw]:
    who = found.people("who")
    test = {"kind": "test", "unseen" if "unseen" in found.kinds else "out": who}
    if "survives" not in found.kinds:
        return [test]
    survivors = found.scene.roster.expand(who, found.scene.playing)
    return [test, {"kind": "return", "who": list(survivors), "note": tr("Survived a red screen")}]


def _about_the_test(found: SentenceMatch) -> list[Raw]:
    if "reds" in found.kinds:
        return [{"kind": "test", "reds": found.whole("reds")}]
    if "nobody" in found.kinds:
        return [{"kind": "test", "exempt": []}]
    return [{"kind": "test", "settles": "settles" in found.kinds}]


def _exit(found: SentenceMatch) -> list[Raw]:
    was_the_mole = "quits" not in found.kinds and found.scene.leaning % 2
    return [{"kind": "new-mole" if was_the_mole else "exit", "who": one_or_list(found.someone())}]


def _return(found: SentenceMatch) -> list[Raw]:
    gone = list(found.scene.whereabouts.left)
    who = found.people("who", gone) or [name for name in found.scene.picked if name in gone] or gone[-1:]
    if not who:
        raise BadValue(tr("Nobody has left yet."))
    return [{"kind": "return", "who": one_or_list(who), "chance": found.chance()}]


def _new_mole(found: SentenceMatch) -> list[Raw]:
    return [{"kind": "new-mole", "who": one_or_list(found.people("who"))}]


def _reveal(found: SentenceMatch) -> list[Raw]:
    return [{"kind": "reveal", "who": one_or_list(found.someone())}]


_HELPED = "(comma? with helpers=people)?"
_GIVEN_IN = "(in when=number)?"
_JUDGED = "(comma? (suspicious | times=ratio))?"
# Without a verb, only "and" can tell two givers from a giver and a suspect.
_GIVERS = "by=givers? (comma | colon)?"

CLAUSES = [
    Pattern("", "who=anyone (suspicious | innocent | times=ratio | so=number against else=number)", _clue),
    Pattern("", "by=people suspects who=anyone mole?", _suspicion),
    Pattern("", "by=people answers (who=options | nobody) (in when=number?)?", _answer),
    Pattern("money", f"[who=people] comma? [won | lost] sum=amount {_HELPED}", _money),
    Pattern("money", f"[who=people] sum=amount (won | lost) {_HELPED}", _money),
    Pattern("", f"who=people sum=amount {_HELPED} (won | lost)", _money),
    Pattern("egoism", f"[who=people] [gets | won] what=prizes [for] sum=amount {_JUDGED}", _from_the_pot),
    Pattern("egoism", f"[who=people] [lost] sum=amount [for] [what=prizes] {_JUDGED}", _from_the_pot),
    Pattern("prize", "[who=people] (gets | won | lost)? what=prizes", _prize),
    Pattern("", "who=people plays what=prizes in?", _prize),
    Pattern("", "who=people what=prizes (gets | won | lost | plays)", _prize),
    Pattern("", "what=prizes for? who=people", _prize),
    Pattern("", "who=people gives what=prizes to taker=people", _gift),
    Pattern("", "who=people gives taker=people what=prizes", _gift),
    Pattern("attempts", "[who=people] [failed | passed] times=count?", _attempts),
    Pattern("", "who=people times=count (failed | passed)", _attempts),
    Pattern("", "(who=people (out | unseen | survives) | nobody out)", _screens),
    Pattern("", "(reds=number reds | settles | new_test | nobody exempt)", _about_the_test),
    Pattern("exit", "[who=people] [quits]", _exit),
    Pattern("return", "[who=people] [back] (with? chance=number)?", _return),
    Pattern("new-mole", "[new_mole] ([after] who=name)?", _new_mole),
    Pattern("reveal", "[reveal] colon? [who=name]", _reveal),
]
# These lack their word, and are read only once it has been chosen.
SHORT_CLAUSES = [
    Pattern("suspicion", f"{_GIVERS} who=options?", _suspicion),
    Pattern("answer", f"{_GIVERS} (who=options | nobody)? {_GIVEN_IN}", _answer),
    Pattern("prize", "(who=item (colon | equals)?)? jokers=count?", _prize),
    Pattern("prize", "jokers=count who=item", _prize),
]
