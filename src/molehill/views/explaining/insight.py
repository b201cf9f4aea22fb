"""How sure may I be, and why? The sections that the app shows as tabs."""

from functools import partial

from molehill.analysis.explaining.beliefs import bets_in, dutch_books
from molehill.analysis.explaining.firmness import examine_lead
from molehill.analysis.explaining.why import explain, main_rival
from molehill.engine.timeline import Timeline
from molehill.language import tr
from molehill.views.explaining.doubts import beliefs_page, ranges_page, surprises_page
from molehill.views.explaining.why import why_page
from molehill.views.page import Page, Section


def sections(timeline: Timeline, name: str, rival: str | None = None) -> list[Section]:
    """The tabs about `name`. Head to head is against `rival`, or else the likeliest of the others."""

    def why(width: int) -> Page:
        return why_page(timeline, explain(timeline, name), examine_lead(timeline), width)

    def head_to_head(width: int) -> Page:
        other = rival if rival in timeline.odds and rival != name else main_rival(timeline, name)
        if not other:
            return Page.of_paragraph(tr("{name} has no rival left.", name=name), width)
        return why_page(timeline, explain(timeline, name, other), None, width)

    def beliefs(width: int) -> Page:
        return beliefs_page(bets_in(timeline), dutch_books(timeline), width, timeline.season)

    return [
        Section("why", tr("Why"), why),
        Section("rival", tr("Head to head"), head_to_head),
        Section("ranges", tr("If my numbers are off"), partial(ranges_page, timeline)),
        Section("surprises", tr("Surprises"), partial(surprises_page, timeline)),
        Section("beliefs", tr("Beliefs"), beliefs),
    ]
