"""What became of lines that were given, in words."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from molehill.language import N_, listed, tr, trn
from molehill.lines.reading import without_chat_stamp
from molehill.lines.scene import Meaning
from molehill.lines.writing import Writer
from molehill.season.entries import Entry, Stake, Test
from molehill.season.model import Season
from molehill.store.lines.draft import LineOutcome
from molehill.text import dim, line, styled
from molehill.views.entries import gist
from molehill.views.points.stakes import for_which_test
from molehill.views.words import money

_KINDS = {
    "clue": N_("Clue"),
    "suspicion": N_("Suspicion"),
    "answer": N_("Test answer"),
    "money": N_("Money"),
    "prize": N_("Prize"),
    "attempts": N_("Attempts"),
    "test": N_("Test"),
}


def kind_label(entry: Entry) -> str:
    return tr(_KINDS[entry.kind]) if entry.kind in _KINDS else ""


def said_in(entry: Entry, season: Season) -> Text:
    """An entry with what kind it is, where its own words do not say so."""
    return line(dim(f"{kind_label(entry)}: ") if kind_label(entry) else "", gist(entry, season))


def heading_words(meaning: Meaning, season: Season) -> Iterator[str]:
    """What a line does other than add entries."""
    if meaning.episode is not None:
        yield Writer(season).episode(meaning.episode)
    if meaning.task is not None:
        yield tr("Task: {task}", task=meaning.task) if meaning.task else tr("No task")
    for name, members in meaning.sets.items():
        yield tr("The set “{set}”: {names}", set=name, names=listed(members) or tr("nobody"))


def about_leavers(entry: Entry, left: Mapping[str, int]) -> Iterator[str]:
    """A fact is often shown after the test, so it may name whoever left in its own episode."""
    since = {"judgement": entry.episode + 1, "fact": entry.happened_in}.get(entry.role, 0)
    since = entry.episode + 1 if isinstance(entry, Stake) else since
    if gone := [name for name in entry.named_outright() if left.get(name, since) < since]:
        yield trn("{names} has left already.", "{names} have left already.", len(gone), names=listed(gone))


def about_currency(meaning: Meaning, season: Season) -> str:
    """How a line's amounts are read, if one was typed in another currency than the season's."""
    if all(sign in season.currency for sign in meaning.currencies):
        return ""
    amounts = [money(abs(raw["amount"]), season.currency) for raw in meaning.entries if "amount" in raw]
    if not amounts:
        return ""
    return tr("A season has one currency, so this is read as {amounts}.", amounts=listed(amounts))


def _doubts(outcome: LineOutcome, season: Season) -> Iterator[str]:
    if spot := outcome.spot:
        yield outcome.meaning.obstacle
        yield about_currency(outcome.meaning, season)
        for entry in outcome.entries:
            yield from about_leavers(entry, spot.scene.everyone.left)
            if isinstance(entry, Test) and not entry.settles and spot.season.has_ended(entry.episode):
                yield tr("Episode {episode} had its test already.", episode=entry.episode)


def outcome_words(outcome: LineOutcome, season: Season) -> Text:
    if outcome.error:
        return styled(f"{without_chat_stamp(outcome.line)}: {outcome.error}", "bad")
    parts = [
        *(styled(words, "accent") for words in heading_words(outcome.meaning, season)),
        *(said_in(entry, season) for entry in outcome.entries),
    ]
    if outcome.spot and isinstance(stake := outcome.entries[0], Stake):
        parts[-1] = line(parts[-1], "  ", dim(for_which_test(outcome.spot, outcome.spot.staking(stake.by))))
    if outcome.skipped:
        repeated = without_chat_stamp(outcome.line)
        if outcome.entries:
            repeated = "; ".join(gist(repeat.entry, season) for repeat in outcome.skipped)
        parts.append(dim(tr("Logged already: {line}", line=repeated)))
    doubts = (styled(f"  {doubt}", "warn") for doubt in _doubts(outcome, season) if doubt)
    return line(dim("; ").join(parts), *doubts)
