"""Chances, ratios and amounts, as a viewer reads them."""

import math

from molehill.charts.colours import style_of
from molehill.engine.timeline import Odds, State
from molehill.language import number, tr
from molehill.logarithms import IMPOSSIBLE
from molehill.season.model import Season


def percent(chance: float) -> str:
    """Never 0% or 100% through rounding."""
    # Rounded first, so that two who both have an eighth read the same.
    text = f"{round(chance, 12):.0%}"
    return "<1%" if text == "0%" and chance > 0 else ">99%" if text == "100%" and chance < 1 else text


def live_percent(odds: Odds, name: str, state: State) -> str:
    """As `percent`, also where the odds are too near 0 or 1 for a float to tell."""
    logs = state.logs
    if logs.get(name, IMPOSSIBLE) == IMPOSSIBLE:
        return "0%"
    if not any(value > IMPOSSIBLE for other, value in logs.items() if other != name):
        return "100%"
    return percent(min(max(odds[name], 1e-9), 1 - 1e-9))


def points(change: float) -> str:
    """A change in percentage points."""
    rounded = round(change * 100)
    return f"{rounded:+d}".replace("-", "−") if rounded else ""


def figure(value: float, digits: int = 3) -> str:
    """`value` to so many significant digits."""
    return number(float(f"{value:.{digits}g}"), "g")


def times(ratio: float) -> str:
    return "×∞" if ratio == math.inf else f"×{figure(ratio, 3 if ratio >= 1 else 2)}"


def log_times(log_ratio: float) -> str:
    if math.isnan(log_ratio):
        return "?"
    if math.isfinite(log_ratio) and abs(log_ratio) > 13:
        return f"×1e{round(log_ratio / math.log(10))}"
    return times(math.exp(log_ratio))


def money(amount: int, currency: str) -> str:
    """€6,250, or −€500. A currency in letters stands apart: 500 kr."""
    values = {"sign": "−" if amount < 0 else "", "currency": currency, "amount": abs(amount)}
    if currency[-1:].isalpha():
        return tr("{sign}{amount:,} {currency}", **values)
    return tr("{sign}{currency}{amount:,}", **values).strip()


def colour_of(season: Season, name: str) -> str:
    return style_of(season.names.index(name))


def episode_title(season: Season, episode: int) -> str:
    if not episode:
        return season.wording.tr("Before the show")
    return season.wording.tr("Episode {number}", number=episode)


def episode_column(season: Season) -> str:
    """The heading over a column of episode numbers."""
    return season.wording.tr("ep")
