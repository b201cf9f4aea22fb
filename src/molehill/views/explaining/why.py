"""Why someone stands where they do, in a few plain sentences and in bars."""

import math
from collections.abc import Iterator, Sequence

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
from molehill.analysis.record import purses
from molehill.charts.rows import two_way_bar
from molehill.engine.scenarios import Category
from molehill.engine.timeline import Timeline
from molehill.language import N_, listed, tr, trn
from molehill.season.entries import Attempts, Money, Test
from molehill.season.entries.facts import Opinion
from molehill.season.model import Season
from molehill.text import Cell, bold, dim, fill, line, styled
from molehill.views.entries import describe, word_label
from molehill.views.page import Page
from molehill.views.words import episode_column, episode_title, live_percent, log_times, money, percent

_SENTENCES = 3
_LITTLE, _MUCH = math.log(1.1), math.log(2)
REASONS: dict[Oddity, str] = {
    "leaver": N_("a leaver, and they are mostly wrong"),
    "early": N_("early picks do worse than blind ones"),
    "shared": N_("it dilutes their other picks"),
    "money": N_("set against the others' money"),
}
_ENTRIES_SHOWN = 10
_PROPS_SHOWN = 8
_TAGS_SHOWN = 30
_AS_GOOD_AS_WHOLE = 0.95

# A label, with a sum of log ratios and the number of entries in it.
Total = tuple[str, tuple[float, int]]


def story_of(timeline: Timeline, explanation: Explanation) -> Iterator[Text]:
    """A sentence for each of the strongest themes, and one figure for all the others."""
    threads = by_theme(timeline, explanation)
    for thread in threads[:_SENTENCES]:
        told = _told(thread, explanation.name, timeline)
        yield line(
            f"{told}: ", bold(_verdict(thread.log_ratio)), dim(f" ({log_times(thread.log_ratio)})"), "."
        )
    if rest := threads[_SENTENCES:]:
        yield dim(tr("All else together: {effect}.", effect=log_times(sum(each.log_ratio for each in rest))))


def _verdict(log_ratio: float) -> str:
    if not abs(log_ratio) > _LITTLE:
        return tr("that adds little")
    if log_ratio > 0:
        return tr("much likelier") if log_ratio > _MUCH else tr("more likely")
    return tr("much less likely") if log_ratio < -_MUCH else tr("not as likely")


def _told(thread: ThemeGroup, name: str, timeline: Timeline) -> str:
    entries = list({push.place: push.entry for push in thread.contributions}.values())
    season, count = timeline.season, len(entries)
    match thread.theme:
        case "leavers" | "players":
            opinions = [entry for entry in entries if isinstance(entry, Opinion) and entry.by != name]
            hits = sum(name in entry.named() for entry in opinions)
            values = {"name": name, "hits": hits, "all": len(opinions)}
            people = len({entry.by for entry in opinions})
            if thread.theme == "players":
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
            bare = sum(name not in (*test.exempt, *test.jokers) for test in tests)
            return trn(
                "{name} survived {count} test, {bare} without a joker or an exemption",
                "{name} survived {count} tests, {bare} without a joker or an exemption",
                len(tests),
                name=name,
                bare=bare,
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
            tries = [entry for entry in entries if isinstance(entry, Attempts)]
            failed, passed = (
                sum(getattr(each, key).get(name, 0) for each in tries) for key in ("failed", "passed")
            )
            return tr(
                "{name} failed {failed} of {all} attempts", name=name, failed=failed, all=failed + passed
            )
        case "clues":
            about = sum(name in entry.named() for entry in entries)
            return trn(
                "You logged {count} clue, {about} about {name}",
                "You logged {count} clues, {about} about {name}",
                count,
                about=about,
                name=name,
            )
    return tr("Others were ruled out, or came in")


def _bars(page: Page, log_ratios: Sequence[float], styles: tuple[str, str]) -> list[Cell]:
    top = max((abs(value) for value in log_ratios if math.isfinite(value)), default=1) or 1
    half = max(3, min(15, page.width // 12))
    return [
        two_way_bar(0 if math.isnan(value) else round(value / top, 6), half, styles) for value in log_ratios
    ]


def _described(push: Contribution, season: Season) -> Text:
    """A test has two rows if jokers were played."""
    if push.entry.role == "rule" and not push.is_rule:
        return fill(tr("The jokers in {entry}"), entry=describe(push.entry, season))
    return describe(push.entry, season)


def add_pushes(
    page: Page,
    pushes: Sequence[tuple[Contribution, Season]],
    styles: tuple[str, str] = ("good", "bad"),
    with_targets: bool = True,
    reasons: Sequence[str] = (),
) -> None:
    """A push that has one of the `reasons` gets a second row for it."""
    bars = _bars(page, [push.log_ratio for push, _ in pushes], styles)
    rows: list[list[Cell]] = [
        [
            dim(str(push.entry.episode)),
            _described(push, season),
            line(log_times(push.log_ratio), dim("*" if push.is_revised else " ")),
            bar,
        ]
        for (push, season), bar in zip(pushes, bars, strict=True)
    ]
    places: list[int | None] = [push.place for push, _ in pushes] if with_targets else []
    for at, reason in reversed(list(enumerate(reasons))):
        if reason:
            rows.insert(at + 1, ["", dim(f"  {reason}"), "", ""])
            places.insert(at + 1, None)
    page.table([episode_column(pushes[0][1]), tr("entry"), tr("effect"), ""], rows, "><><", 1, places)


def add_key(page: Page, key: str, pushes: Sequence[Contribution]) -> None:
    """`key` says how to read an effect."""
    page.paragraph(dim(key))
    if any(push.is_revised for push in pushes):
        page.paragraph(dim(tr("* Weighed again when its giver left, or the same event was logged twice.")))


def add_totals(page: Page, sums: Sequence[Total], styles: tuple[str, str] = ("good", "bad")) -> None:
    bars = _bars(page, [total for _, (total, _) in sums], styles)
    rows: list[list[Cell]] = [
        [label, dim(trn("{count:,} entry", "{count:,} entries", count)), log_times(total), bar]
        for (label, (total, count)), bar in zip(sums, bars, strict=True)
    ]
    page.table([], rows, "<>><")


def totals_by_tag(pushes: Sequence[Contribution]) -> list[Total]:
    """Of very many tags, those that did least share the last row."""
    sums = sorted(totals(pushes, lambda push: push.trust_key).items(), key=lambda pair: -abs(pair[1][0]))
    shown = sorted(sums[:_TAGS_SHOWN], key=lambda pair: -pair[1][0])
    rows = [(word_label(word), total) for word, total in shown]
    if rest := [total for _, total in sums[_TAGS_SHOWN:]]:
        label = trn("{count} other tag", "{count:,} other tags", len(rest))
        rows.append((label, (sum(log_ratio for log_ratio, _ in rest), sum(count for _, count in rest))))
    return rows


def why_page(timeline: Timeline, explanation: Explanation, lead: Lead | None, width: int) -> Page:
    page = Page(width)
    page.paragraph(_opening(timeline, explanation))
    if lead and (warning := _warning(timeline.season, lead)):
        page.paragraph(styled(warning, "warn"))
    if explanation.contributions:
        for sentence in () if explanation.rival else story_of(timeline, explanation):
            page.paragraph(sentence)
        _add_caution(page, timeline, explanation.name)
        _add_entries(page, timeline, explanation)
    elif not math.isnan(explanation.now):
        page.paragraph(dim(tr("No entry has moved this yet.")))
    if lead and not explanation.rival:
        _add_props(page, timeline.season, lead)
    return page


def _chance(log_odds: float) -> str:
    bounded = max(-30, min(30, log_odds)) if math.isfinite(log_odds) else log_odds
    return percent(1 / (1 + math.exp(-bounded)))


def _opening(timeline: Timeline, explanation: Explanation) -> Text:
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
    chance = bold(live_percent(timeline.odds, name, timeline.now))
    if not explanation.contributions:
        return fill(tr("{name} has a chance of {chance}."), name=bold(name), chance=chance)
    said = tr("{name} has a chance of {chance}, from {start} at the start.")
    return fill(said, name=bold(name), chance=chance, start=_chance(start))


def _add_caution(page: Page, timeline: Timeline, name: str) -> None:
    """Says why a clue's effect is smaller than the strength that it was given."""
    face_value = timeline.face_value
    if face_value is timeline or not (said := _how_far_entries_count(timeline)):
        return
    if name in timeline.now.game.playing:
        chance = live_percent(face_value.odds, name, face_value.now)
        said.append(tr("At face value {name} would be {chance}.", name=name, chance=chance))
    page.paragraph(dim(" ".join(said)))


def _how_far_entries_count(timeline: Timeline) -> list[str]:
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
    season, name, rival, pushes = (
        timeline.season,
        explanation.name,
        explanation.rival,
        explanation.contributions,
    )
    surprises = (
        against_common_sense(push, name, timeline) for push in pushes[: 0 if rival else _ENTRIES_SHOWN]
    )
    reasons = [tr(REASONS[each]) if each else "" for each in surprises]
    if rival:
        page.heading(tr("What moved {name} most against {rival}", name=name, rival=rival))
    else:
        page.heading(tr("What moved {name} most", name=name))
    add_pushes(page, [(push, season) for push in pushes[:_ENTRIES_SHOWN]], reasons=reasons)
    if rest := pushes[_ENTRIES_SHOWN:]:
        together = log_times(sum(push.log_ratio for push in rest))
        page.paragraph(
            dim(
                trn(
                    "{count} smaller entry: {effect}.",
                    "{count:,} smaller entries: together {effect}.",
                    len(rest),
                    effect=together,
                )
            )
        )
    total = log_times(0 if explanation.now == explanation.start else explanation.now - explanation.start)
    if rival:
        said = tr("×2 is twice as likely against {rival}. All effects multiply to {total}.")
    else:
        said = tr("×2 is twice as likely against the rest. All effects multiply to {total}.")
    add_key(page, fill(said, rival=rival or "", total=total).plain, pushes[:_ENTRIES_SHOWN])
    page.heading(tr("By tag"))
    add_totals(page, totals_by_tag(pushes))
    by_episode = sorted(totals(pushes, lambda push: push.entry.episode).items())
    if len(by_episode) > 1:
        page.heading(season.wording.tr("By episode"))
        add_totals(page, [(episode_title(season, episode), total) for episode, total in by_episode])


def _warning(season: Season, lead: Lead) -> str:
    """One at most, so that no two can disagree."""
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


def _add_props(page: Page, season: Season, lead: Lead) -> None:
    page.heading(tr("How firm is {name}'s lead?", name=lead.leader))
    if not lead.rests_on:
        page.paragraph(tr("It holds whichever of your clues you take away."))
        return
    count, heirs = len(lead.rests_on), listed(lead.successors)
    if len(lead.successors) == 1:
        page.paragraph(
            trn(
                "Without this entry, {names} would lead:",
                "Without these {count} entries, {names} would lead:",
                count,
                names=heirs,
            )
        )
    else:
        page.paragraph(
            trn(
                "Without this entry, {names} would tie:",
                "Without these {count} entries, {names} would tie:",
                count,
                names=heirs,
            )
        )
    shown = lead.rests_on[:_PROPS_SHOWN]
    rows = [[dim(f"{season.log[at].episode:>2}"), describe(season.log[at], season)] for at in shown]
    page.table([], rows, "><", 1, shown)
    if count > len(shown):
        page.paragraph(dim(tr("And {count:,} more.", count=count - len(shown))))
