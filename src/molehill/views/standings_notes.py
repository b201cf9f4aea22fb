"""The lines that go under the table of candidates."""

from molehill.analysis.gap import Gap, Reason, gap_of
from molehill.analysis.holdings import holdings
from molehill.engine.timeline import Timeline
from molehill.language import tr, trn
from molehill.views.standings import EXEMPTION, JOKER
from molehill.views.words import live_percent


def gap_words(timeline: Timeline) -> str:
    """Why the chance and face value differ much. It is empty if they do not."""
    if not (gap := gap_of(timeline)):
        return ""
    face_value = live_percent(timeline.face_value.odds, gap.name, timeline.face_value.now)
    if gap.reason is Reason.PILE:
        return " ".join([_reason(gap), tr("At face value: {chance}.", chance=face_value)])
    return " ".join(
        [_reason(gap), tr("At face value {name} would be {chance}.", name=gap.name, chance=face_value)]
    )


def _reason(gap: Gap) -> str:
    match gap.reason:
        case Reason.PILE:
            return trn(
                "{count} clue about {name}: this may simply be how {name} is.",
                "{count} clues about {name}: this may simply be how {name} is.",
                gap.count,
                name=gap.name,
            )
        case Reason.ONE_JUDGEMENT:
            return tr("One strong clue can be wrong.")
        case Reason.EXITS:
            return tr("The exits went against your clues.")
        case Reason.JUDGEMENTS:
            return tr("Clues mislead, so they count in part.")
        case Reason.FACTS:
            return tr("Facts such as answers can mislead too.")
        case Reason.FACTS_BORNE_OUT:
            return tr("The exits bore out the facts you logged.")


def holdings_key(timeline: Timeline) -> str:
    """What the marks beside the names mean. It is empty if nobody holds anything."""
    held = holdings(timeline.season).values()
    jokers = [tr("{mark} jokers held", mark=JOKER)] if any(each.jokers for each in held) else []
    exemption = [tr("{mark} holds an exemption", mark=EXEMPTION)] if any(each.exempt for each in held) else []
    return "   ".join(jokers + exemption)
