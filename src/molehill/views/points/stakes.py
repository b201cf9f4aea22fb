"""A stake in words: which test it is for, what it risks, and why the advice is as it is."""

from collections.abc import Mapping

from molehill.analysis.points.game import settled
from molehill.analysis.points.staking import Staking
from molehill.language import tr, trn
from molehill.season.entries import Test
from molehill.store.lines.scenes import LogPlace
from molehill.views.words import percent


def for_which_test(spot: LogPlace, adviser: Staking) -> str:
    """Says which test, or the reveal, a stake at this place in the log is for."""
    season, here = spot.season, (spot.episode, spot.place)
    for place, entry in season.entries:
        if (entry.episode, place) >= here and isinstance(entry, Test) and entry.out and not entry.off:
            return tr("For the test of episode {episode}, which is logged.", episode=entry.episode)
    if adviser.is_for_the_reveal:
        return tr("For the reveal.")
    return tr("For the test of episode {episode}.", episode=spot.episode + season.has_ended(spot.episode))


def risk_words(adviser: Staking, stake: Mapping[str, int]) -> str:
    """Says what a stake risks. Raises BadValue for more than is held."""
    adviser.check(stake)
    values = {"staked": sum(stake.values()), "held": adviser.held}
    if not values["staked"]:
        return ""
    if adviser.test and adviser.is_for_the_reveal:
        ends = [settled(adviser.held, stake, [name]) for name in adviser.test.chances]
        values |= {"least": min(ends), "most": max(ends)}
        return tr("{staked:,} of {held:,} points, which then become {least:,} to {most:,}.", **values)
    ruin = percent(adviser.chance_of_losing_all(stake))
    return tr("{staked:,} of {held:,} points. Chance of losing everything: {ruin}.", **values, ruin=ruin)


def why_advised(adviser: Staking) -> str:
    """Says why the advice puts most where it does."""
    advice, test = adviser.advice(), adviser.test
    if not (test and adviser.held):
        return ""
    name = max(advice, key=advice.__getitem__)
    if adviser.is_for_the_reveal and not advice[name]:
        return tr("Only the mole doubles, and nobody is past 50%: keep your points.")
    if adviser.is_for_the_reveal:
        return tr("Only the mole doubles, and only {name} is past 50%.", name=name)
    if name not in test.log_risks:
        return tr("{name} cannot go home in this test.", name=name)
    if jokers := test.jokers.get(name):
        return trn("{name} is safer with a joker.", "{name} is safer with {count} jokers.", jokers, name=name)
    if max(advice.values()) - min(advice.values()) <= 1:
        return tr("Everyone runs about the same risk.")
    return tr("{name} is likeliest to be the mole, who never goes home.", name=name)
