"""Numbers and entries in a few words."""

import math

from rich.text import Text

from molehill.charts.colours import style_of
from molehill.engine.standing import Odds
from molehill.engine.timeline import State, Step
from molehill.season import entries
from molehill.season.entries import Entry
from molehill.season.model import Season
from molehill.stats.logs import IMPOSSIBLE
from molehill.text import counted, dim, line, styled


def percent(chance: float) -> str:
    """Never 0% or 100% through rounding."""
    text = f"{chance:.0%}"
    return "<1%" if text == "0%" and chance > 0 else ">99%" if text == "100%" and chance < 1 else text


def live_percent(odds: Odds, name: str, state: State) -> str:
    """As `percent`, also where the odds are too near 0 or 1 for a float to tell."""
    possible = [other for other, value in state.standing.logs.items() if value > IMPOSSIBLE]
    if name not in possible:
        return "0%"
    return "100%" if len(possible) == 1 else percent(min(max(odds[name], 1e-9), 1 - 1e-9))


def points(change: float) -> str:
    """A change in percentage points."""
    rounded = round(change * 100)
    return f"{rounded:+d}".replace("-", "−") if rounded else ""


def number(value: float, digits: int = 3) -> str:
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:g}"


def times(ratio: float) -> str:
    return "×∞" if ratio == math.inf else f"×{number(ratio, 3 if ratio >= 1 else 2)}"


def log_times(log_ratio: float) -> str:
    if math.isnan(log_ratio):
        return "?"
    if math.isfinite(log_ratio) and abs(log_ratio) > 13:
        return f"×1e{round(log_ratio / math.log(10))}"
    return times(math.exp(log_ratio))


def sentence(message: str) -> str:
    """With a capital, unless it starts with a path or a key."""
    return message[:1].upper() + message[1:] if message.split(" ")[0].isalpha() else message


def colour_of(season: Season, name: str) -> str:
    return style_of(season.names.index(name))


def clue_ratio(clue: entries.Clue) -> float:
    if_mole, if_not = clue.likelihoods
    return if_mole / if_not if if_not else math.inf if if_mole else 0


def _names(names: tuple[str, ...]) -> str:
    return ", ".join(names)


def _few_names(names: tuple[str, ...]) -> str:
    return _names(names) if len(names) < 3 else f"{names[0]}, …"


def gist(entry: Entry) -> str:
    """What an entry says, without its note. A reveal keeps its secret."""
    match entry:
        case entries.Clue():
            return f"{_names(entry.who)} {times(clue_ratio(entry))}"
        case entries.Split():
            groups = " | ".join(group.name or _few_names(group.who) for group in entry.groups)
            return f"{groups} {':'.join(f'{group.chance * 100:.0f}' for group in entry.groups)}"
        case entries.Observation():
            listing = (f"{name} {percent(chance)}" for name, chance in (entry.likelihoods or {}).items())
            return f"Observed: {', '.join(listing) or counted(len(entry.cases or ()), 'case')}"
        case entries.Test():
            return _test_gist(entry)
        case entries.Exit():
            return f"{_names(entry.who)} left"
        case entries.Return():
            return f"{_names(entry.who)} came back"
        case entries.Join():
            return f"{_names(entry.who)} joined"
        case entries.NewMole():
            return f"New mole, after {entry.who[0]}" if entry.who else "New mole"
        case entries.Reveal():
            return "The mole is revealed"
        case entries.Answer():
            return f"{entry.by} answered {_names(entry.who)}"
        case entries.Money():
            who = _names(entry.who) or f"{_names(entry.helpers)} (helping)"
            return f"{who} {'lost' if entry.amount < 0 else 'won'} {abs(entry.amount):,}"
        case entries.Attempts():
            failures = ", ".join(
                name + f" ({count})" * (count > 1) for name, count in entry.failed.items() if count
            )
            return f"{failures or 'Nobody'} failed, {sum(entry.passed.values())} passed"
        case entries.Poll():
            support: dict[str, float] = dict(entry.shares or entry.votes or {"nobody": 0})
            top = max(support, key=support.__getitem__)
            backing = percent(support[top]) if entry.shares else counted(int(support[top]), "vote")
            return f"Poll, {entry.source}: {top} {backing}{', …' * (len(support) > 1)}"
        case entries.Belief():
            given = f" if {' or '.join(entry.given)}" if entry.given else ""
            return f"Belief: {' or '.join(entry.who)} {percent(entry.chance)}{given}"
    return f"Note on {_names(entry.named())}:" if entry.named() else "Note:"


def _test_gist(test: entries.Test) -> str:
    parts = [
        f"{_names(test.out)} out"
        if test.out
        else f"{_names(test.unseen)} unseen"
        if test.unseen
        else "no screens"
    ]
    if test.exempt:
        parts.append(f"{_names(test.exempt)} exempt")
    if test.jokers:
        parts.append(f"jokers {', '.join(f'{name} {count}' for name, count in test.jokers.items())}")
    return f"Test: {'; '.join(parts)}"


def reweighing(step: Step) -> str:
    """Words for a step whose effect is partly owed to earlier answers."""
    return ", with the leaver's answers" * any(
        effect.source != step.place and effect.word != "jokers" for effect in step.effects
    )


def remark(entry: Entry) -> str:
    """A reveal's note may give the mole away."""
    return (
        ""
        if entry.kind == "reveal"
        else entry.note or getattr(entry, "task", "") or "#" * bool(entry.tag) + entry.tag
    )


def describe(entry: Entry) -> Text:
    words = remark(entry)[:300]
    if entry.off:
        return dim(f"(muted) {gist(entry)}  {words}".rstrip())
    return line(gist(entry), styled(f" {words}") if entry.kind == "note" else dim(f"  {words}".rstrip()))
