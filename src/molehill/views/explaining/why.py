"""Why someone stands where they do, in a few plain sentences and in bars."""

import math
from collections.abc import Sequence

from rich.text import Text

from molehill.analysis.explaining.firmness import Lead
from molehill.analysis.explaining.why import (
    Contribution,
    Explanation,
    Oddity,
    ThemeGroup,
    against_common_sense,
    by_theme,
    totals,
)
from molehill.analysis.record import failures, purses
from molehill.engine.scenarios import Category
from molehill.engine.timeline import Timeline
from molehill.language import N_, N_plural, listed, tr, trn
from molehill.season.entries import Money, Test
from molehill.season.entries.facts import Opinion
from molehill.season.model import Season
from molehill.text import Cell, bold, dim, fill, styled
from molehill.views.entries import describe, word_label
from molehill.views.explaining.contributions import add_contributions, add_key, add_totals, totals_by_tag
from molehill.views.page import Page
from molehill.views.words import episode_title, log_times, money, percent, percent_of

_MOST_THEMES, _MOST_ENTRIES, _MOST_DECISIVE = 3, 10, 8
_LITTLE, _MUCH = math.log(1.1), math.log(2)
_AS_GOOD_AS_WHOLE = 0.95
# Why an entry goes the other way than a viewer would expect.
_REASONS: dict[Oddity, str] = {
    "leaver": N_("a leaver, and they are mostly wrong"),
    "early": N_("early picks do worse than blind ones"),
    "shared": N_("it dilutes their other picks"),
    "money": N_("set against the others' money"),
}


def why_page(timeline: Timeline, explanation: Explanation, lead: Lead | None, width: int) -> Page:
    """Why someone stands where they do, against the rest or a rival. With `lead`, also how firm that is."""
    page = Page(width)
    page.paragraph(_opening(timeline, explanation))
    if lead and (warning := _lead_warning(timeline.season, lead)):
        page.warning(warning)
    if explanation.contributions:
        if not explanation.rival:
            _add_themes(page, timeline, explanation)
        _add_trust(page, timeline, explanation.name)
        _add_entries(page, timeline, explanation)
        _add_sums(page, timeline.season, explanation.contributions)
    elif not math.isnan(explanation.now):
        page.note(tr("No entry has moved this yet."))
    if lead and not explanation.rival:
        _add_firmness(page, timeline.season, lead)
    return page


def _opening(timeline: Timeline, explanation: Explanation) -> Text:
    """The first sentence: where someone stands, and where they started."""
    name, rival, start, now = explanation.name, explanation.rival, explanation.start, explanation.now
    gone = [who for who in (name, rival) if who and who in timeline.now.game.left]
    if math.isnan(now) and rival:
        return styled(tr("Nothing that still counts compares {name} with {rival}.", name=name, rival=rival))
    if math.isnan(now):
        return styled(tr("Nothing that still counts is about {name}.", name=name))
    if rival and not gone and log_times(now) == log_times(0):
        return fill(tr("{name} and {rival} are equally likely."), name=bold(name), rival=bold(rival))
    if rival:
        said = (
            tr("Until {leaver} was out, {name} was {ratio} as likely as {rival}, from {start} at the start.")
            if gone
            else tr("{name} is {ratio} as likely as {rival}, from {start} at the start.")
        )
        ratios: dict[str, Cell] = {"ratio": bold(log_times(now)), "start": log_times(start)}
        return fill(said, leaver="".join(gone[:1]), name=bold(name), rival=bold(rival), **ratios)
    if gone:
        said = timeline.season.wording.tr(
            "{name} left in episode {number}, and had a chance of {chance} just before."
        )
        return fill(said, name=bold(name), number=timeline.now.game.left[name], chance=bold(_chance(now)))
    chance = bold(percent_of(timeline, name))
    if not explanation.contributions:
        return fill(tr("{name} has a chance of {chance}."), name=bold(name), chance=chance)
    said = tr("{name} has a chance of {chance}, from {start} at the start.")
    return fill(said, name=bold(name), chance=chance, start=_chance(start))


def _chance(log_odds: float) -> str:
    """Log odds as a percentage."""
    bounded = max(-30, min(30, log_odds)) if math.isfinite(log_odds) else log_odds
    return percent(1 / (1 + math.exp(-bounded)))


def _lead_warning(season: Season, lead: Lead) -> str:
    """What a fragile lead rests on. There is one warning at most, so that no two can disagree."""
    if len(lead.rests_on) == 1:
        return tr("{name}'s lead rests on one entry.", name=lead.leader)
    if not lead.habit or season.is_question:
        return ""
    word, count = lead.habit
    if word == "clue":
        said = tr("{name}'s lead rests on {count} untagged clues. That may simply be how {name} is.")
    else:
        said = tr(
            "{name}'s lead rests on {count} clues of one kind, “{tag}”. That may simply be how {name} is."
        )
    return fill(said, name=lead.leader, count=count, tag=word_label(word)).plain


def _add_themes(page: Page, timeline: Timeline, explanation: Explanation) -> None:
    """Adds a sentence for each of the strongest themes, and one figure for all the others."""
    groups = by_theme(timeline, explanation)
    for group in groups[:_MOST_THEMES]:
        summary, effect = _theme_words(group, explanation.name, timeline.season), group.log_ratio
        page.paragraph(f"{summary}: ", bold(_verdict(effect)), dim(f" ({log_times(effect)})"), ".")
    if rest := groups[_MOST_THEMES:]:
        page.note(tr("All else together: {effect}.", effect=log_times(sum(each.log_ratio for each in rest))))


def _theme_words(group: ThemeGroup, name: str, season: Season) -> str:
    """What the entries of one theme have on someone, as the start of a sentence."""
    entries = list({each.place: each.entry for each in group.contributions}.values())
    match group.theme:
        case "leavers" | "players":
            opinions = [entry for entry in entries if isinstance(entry, Opinion) and entry.by != name]
            hits = sum(name in entry.named() for entry in opinions)
            values = {"name": name, "hits": hits, "all": len(opinions)}
            people = len({entry.by for entry in opinions})
            if group.theme == "players":
                return tr(
                    "Those still in pointed at {name} in {hits} of {all} answers and suspicions", **values
                )
            return trn(
                "Leavers are mostly wrong, and the one so far pointed at {name} in {hits} of {all} picks",
                "Leavers are mostly wrong, and the {count} so far pointed at {name} in {hits} of {all} picks",
                people,
                **values,
            )
        case "tests":
            tests = [entry for entry in entries if isinstance(entry, Test) and entry.out]
            unprotected = sum(name not in (*test.exempt, *test.jokers) for test in tests)
            return trn(
                "{name} survived {count} test, {bare} without a joker or an exemption",
                "{name} survived {count} tests, {bare} without a joker or an exemption",
                len(tests),
                name=name,
                bare=unprotected,
            )
        case "money":
            helped = sum(
                -each.amount
                for each in entries
                if isinstance(each, Money) and each.amount < 0 and name in each.helpers
            )
            won, lost = (money(amount, season.currency) for amount in purses(season)[name])
            values = {"name": name, "won": won, "lost": lost, "helped": money(helped, season.currency)}
            if helped:
                return tr("{name} won {won}, lost {lost} and helped to lose {helped}", **values)
            return tr("{name} won {won} and lost {lost}, set against the others", **values)
        case "attempts":
            failed, made = failures(entries, [name])
            return tr("{name} failed {failed} of {all} attempts", name=name, failed=failed, all=made)
        case "clues":
            about = sum(name in entry.named() for entry in entries)
            return trn(
                "You logged {count} clue, {about} about {name}",
                "You logged {count} clues, {about} about {name}",
                len(entries),
                about=about,
                name=name,
            )
    return tr("Others were ruled out, or came in")


def _verdict(log_ratio: float) -> str:
    if not abs(log_ratio) > _LITTLE:
        return tr("that adds little")
    if log_ratio > 0:
        return tr("much likelier") if log_ratio > _MUCH else tr("more likely")
    return tr("much less likely") if log_ratio < -_MUCH else tr("not as likely")


def _add_trust(page: Page, timeline: Timeline, name: str) -> None:
    """Says why a clue's effect is smaller than the strength that it was given."""
    face_value = timeline.face_value
    if face_value is timeline or not (said := _trust_sentences(timeline)):
        return
    if name in timeline.now.game.playing:
        chance = percent_of(face_value, name)
        said.append(tr("At face value {name} would be {chance}.", name=name, chance=chance))
    page.note(" ".join(said))


def _trust_sentences(timeline: Timeline) -> list[str]:
    """How much of their strength the clues count for, or else the facts."""
    counted = [step.entry for step in timeline.current_steps if step.effects]
    tags = {entry.trust_key for entry in counted if entry.role == "judgement"}
    said = []
    if tags.difference(timeline.season.trust):
        share = percent(timeline.worth_of(Category.JUDGEMENTS))
        said.append(
            tr("Hunches often mislead, so clues count for about {share} of their strength.", share=share)
        )
    if trusted := sorted(map(word_label, tags.intersection(timeline.season.trust))):
        said.append(
            tr("For {tags} it is about the trust that you set.", tags=listed(trusted))
            if said
            else tr("Clues count for about the trust that you set.")
        )
    has_facts = any(entry.role == "fact" for entry in counted)
    if not said and has_facts and (worth := timeline.worth_of(Category.FACTS)) < _AS_GOOD_AS_WHOLE:
        share = percent(worth)
        said.append(
            tr("Facts such as answers and money count for about {share} of their weight.", share=share)
        )
    return said


def _add_entries(page: Page, timeline: Timeline, explanation: Explanation) -> None:
    """Adds the entries that did most, and what all of them come to."""
    name, rival = explanation.name, explanation.rival
    strongest, rest = explanation.contributions[:_MOST_ENTRIES], explanation.contributions[_MOST_ENTRIES:]
    total = log_times(0 if explanation.now == explanation.start else explanation.now - explanation.start)
    if rival:
        page.heading(tr("What moved {name} most against {rival}", name=name, rival=rival))
        key = tr("×2 is twice as likely against {rival}. All effects multiply to {total}.")
        reasons = []
    else:
        page.heading(tr("What moved {name} most", name=name))
        key = tr("×2 is twice as likely against the rest. All effects multiply to {total}.")
        surprises = (against_common_sense(each, name, timeline) for each in strongest)
        reasons = [tr(_REASONS[each]) if each else "" for each in surprises]
    add_contributions(page, [(each, timeline.season) for each in strongest], reasons=reasons)
    if rest:
        page.note(
            trn(
                "{count} smaller entry: {effect}.",
                "{count:,} smaller entries: together {effect}.",
                len(rest),
                effect=log_times(sum(each.log_ratio for each in rest)),
            )
        )
    add_key(page, key.format(rival=rival, total=total), strongest)


def _add_sums(page: Page, season: Season, contributions: Sequence[Contribution]) -> None:
    """Adds the totals by tag and by episode."""
    page.heading(tr("By tag"))
    add_totals(page, totals_by_tag(contributions))
    by_episode = sorted(totals(contributions, lambda each: each.entry.episode).items())
    if len(by_episode) > 1:
        page.heading(season.wording.tr("By episode"))
        add_totals(page, [(episode_title(season, episode), total) for episode, total in by_episode])


def _add_firmness(page: Page, season: Season, lead: Lead) -> None:
    """Adds the entries without which the lead would be gone."""
    page.heading(tr("How firm is {name}'s lead?", name=lead.leader))
    if not lead.rests_on:
        page.paragraph(tr("It holds whichever of your clues you take away."))
        return
    if len(lead.successors) == 1:
        forms = N_plural(
            "Without this entry, {names} would lead:", "Without these {count} entries, {names} would lead:"
        )
    else:
        forms = N_plural(
            "Without this entry, {names} would tie:", "Without these {count} entries, {names} would tie:"
        )
    page.paragraph(trn(*forms, len(lead.rests_on), names=listed(lead.successors)))
    places, rest = lead.rests_on[:_MOST_DECISIVE], lead.rests_on[_MOST_DECISIVE:]
    rows = [[dim(f"{season.log[at].episode:>2}"), describe(season.log[at], season)] for at in places]
    page.table([], rows, "><", 1, places)
    if rest:
        page.note(tr("And {count:,} more.", count=len(rest)))
