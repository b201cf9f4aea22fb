"""Chances, ratios, amounts and names, as a viewer reads them."""

import math

from rich.text import Text

from molehill.charts.colours import style_of
from molehill.engine.timeline import State, Timeline
from molehill.language import number, tr
from molehill.logarithms import IMPOSSIBLE
from molehill.season.model import Season
from molehill.text import styled


def percent(chance: float) -> str:
    """A chance as a whole percentage, which is never 0% or 100% through rounding."""
    # Rounded first, so that two who both have an eighth read the same.
    text = f"{round(chance, 12):.0%}"
    if text == "0%" and chance > 0:
        return "<1%"
    return ">99%" if text == "100%" and chance < 1 else text


def percent_of(timeline: Timeline, name: str) -> str:
    """Someone's chance now."""
    return percent_in(timeline.now, name, timeline.odds.get(name, 0))


def percent_in(state: State, name: str, chance: float) -> str:
    """A chance of someone's, which is 0% or 100% only if `state` makes it certain, whatever a float says."""
    logs = state.logs
    if logs.get(name, IMPOSSIBLE) == IMPOSSIBLE:
        return "0%"
    if not any(value > IMPOSSIBLE for other, value in logs.items() if other != name):
        return "100%"
    return percent(min(max(chance, 1e-9), 1 - 1e-9))


def change_words(change: float) -> str:
    """A change in percentage points, such as +3. It is empty if it rounds to 0."""
    rounded = round(change * 100)
    return f"{rounded:+d}".replace("-", "−") if rounded else ""


def figure(value: float, digits: int = 3) -> str:
    """`value` to so many significant digits."""
    return number(float(f"{value:.{digits}g}"), "g")


def times(ratio: float) -> str:
    """A ratio, such as ×2.5."""
    return "×∞" if ratio == math.inf else f"×{figure(ratio, 3 if ratio >= 1 else 2)}"


def log_times(log_ratio: float) -> str:
    """A log ratio as a ratio, or as a power of ten if it is extreme."""
    if math.isnan(log_ratio):
        return "?"
    if math.isfinite(log_ratio) and abs(log_ratio) > 13:
        return f"×1e{round(log_ratio / math.log(10))}"
    return times(math.exp(log_ratio))


def money(amount: int, currency: str) -> str:
    """An amount, such as €6,250 or −€500. A currency in letters stands apart: 500 kr."""
    values = {"sign": "−" if amount < 0 else "", "currency": currency, "amount": abs(amount)}
    if currency[-1:].isalpha():
        return tr("{sign}{amount:,} {currency}", **values)
    return tr("{sign}{currency}{amount:,}", **values).strip()


def colour_of(season: Season, name: str) -> str:
    return style_of(season.names.index(name))


def coloured(season: Season, name: str) -> Text:
    """A candidate's name, in their colour."""
    return styled(name, colour_of(season, name))


def episode_title(season: Season, episode: int) -> str:
    if not episode:
        return season.wording.tr("Before the show")
    return season.wording.tr("Episode {number}", number=episode)


def episode_column(season: Season) -> str:
    """The heading over a column of episode numbers."""
    return season.wording.tr("ep")
