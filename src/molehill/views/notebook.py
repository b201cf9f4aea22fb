"""A page for each candidate, the table of who suspects whom, and a search of the log."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len

from molehill.analysis.record import entries_naming, has_money, holdings, purses, suspicions
from molehill.engine.timeline import Timeline
from molehill.language import listed, tr, trn
from molehill.season.entries import Entry
from molehill.season.model import Season
from molehill.season.names import bare
from molehill.text import Cell, bold, clip, dim, line, styled
from molehill.views.entries import describe, gist, word_label
from molehill.views.lines import kind_label
from molehill.views.page import Page
from molehill.views.words import colour_of, live_percent, money

_MOST_ROWS = 300
_NAME_WIDTH, _COLUMN = 12, 3


def _counted(counts: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} {count}×" for name, count in counts.most_common())


def candidate_page(timeline: Timeline, name: str, width: int, shows_chance: bool = True) -> Page:
    season, page, said = timeline.season, Page(width), suspicions(timeline.season)
    left = timeline.now.game.left.get(name)
    standing = live_percent(timeline.odds, name, timeline.now) * shows_chance
    page.paragraph(
        styled(name, f"bold {colour_of(season, name)}"),
        "  ",
        standing if left is None else tr("out in {episode}", episode=left),
    )
    held, (won, lost) = holdings(season).get(name), purses(season)[name]
    prizes = [trn("{count} joker", "{count} jokers", held.jokers)] if held and held.jokers else []
    facts = {
        tr("Suspects"): _counted(said.get(name, Counter())),
        tr("Suspected by"): _counted(Counter({by: each[name] for by, each in said.items() if each[name]})),
        tr("Money"): tr(
            "won {won}, lost {lost}", won=money(won, season.currency), lost=money(lost, season.currency)
        )
        * has_money(season),
        tr("Holds"): listed([*prizes, *[tr("exemption")] * bool(held and held.exempt)]),
        tr("Sets"): ", ".join(each for each, members in season.roster.sets.items() if name in members),
    }
    for label, words in facts.items():
        if words:
            page.paragraph(dim(f"{label}: "), words)
    named = [(place, entry) for place, entry in entries_naming(season, name) if not entry.reveals_mole]
    own = [(place, entry) for place, entry in named if entry.role == "judgement" or entry.kind == "note"]
    seen = [each for each in named if each[1].role in ("fact", "rule") or each[1].kind == "prize"]
    for title, entries in ((tr("Your clues and notes"), own), (tr("Seen on screen"), seen)):
        if entries:
            page.heading(title)
            _add_entries(page, season, entries)
    if not (own or seen):
        page.paragraph(dim(tr("Nothing yet.")))
    return page


def _add_entries(page: Page, season: Season, entries: Sequence[tuple[int, Entry]]) -> None:
    """The latest first."""
    shown = entries[::-1][:_MOST_ROWS]
    rows: list[list[Cell]] = [[dim(str(entry.episode)), describe(entry, season)] for _, entry in shown]
    page.table([], rows, "><", 1, [place for place, _ in shown])
    if len(entries) > len(shown):
        page.paragraph(dim(tr("And {count:,} more.", count=len(entries) - len(shown))))


def suspicions_page(timeline: Timeline, width: int) -> Page:
    """A row for each speaker and a column for each suspect, in as many blocks as the width asks for."""
    season, page, left = timeline.season, Page(width), timeline.now.game.left
    if not (said := suspicions(season)):
        return Page.of_paragraph(tr("No suspicions are logged yet."), width)
    totals = sum(said.values(), Counter[str]())
    suspects = sorted(totals, key=lambda name: (name in left, -totals[name]))
    room = width - min(_NAME_WIDTH, max(map(cell_len, (*said, tr("total")))))
    per_block = max(1, room // (_COLUMN + 2))

    def called(name: str) -> Cell:
        return clip(dim(name) if name in left else styled(name, colour_of(season, name)), _NAME_WIDTH)

    page.paragraph(tr("In how many episodes the one on the left suspected the one on top."))
    for start in range(0, len(suspects), per_block):
        block = suspects[start : start + per_block]
        letters = max(_COLUMN, room // len(block) - 2)
        heads = [styled(name[:letters], "dim" if name in left else colour_of(season, name)) for name in block]
        rows: list[Sequence[Cell]] = [
            [called(by), *(str(said[by][name] or "") or dim("·") for name in block)]
            for by in sorted(said, key=left.__contains__)
        ]
        page.gap()
        page.table(
            [],
            [["", *heads], *rows, [bold(tr("total")), *(bold(str(totals[n])) for n in block)]],
            "<" + ">" * len(block),
        )
    if left:
        page.gap()
        page.paragraph(dim(tr("Out: {names}", names=", ".join(left))))
    return page


def search(season: Season, words: str) -> list[tuple[int, Entry]]:
    """The entries that have every word: in a name, their text or their kind. A reveal keeps its secret."""

    def text_of(entry: Entry) -> str:
        own = (
            ()
            if entry.reveals_mole
            else (*entry.named(), entry.note, entry.task, entry.tag, word_label(entry.tag))
        )
        return bare(" ".join((gist(entry, season), entry.kind, kind_label(entry), *own)))

    wanted = bare(words).split()
    return (
        [each for each in season.entries if all(map(text_of(each[1]).__contains__, wanted))] if wanted else []
    )


def search_page(season: Season, words: str, width: int) -> Page:
    page, found = Page(width), search(season, words)
    if words.strip():
        count = trn("{count:,} entry", "{count:,} entries", len(found))
        page.paragraph(line(bold(f"“{words.strip()}”"), dim(f"  {count}")))
        _add_entries(page, season, found)
    else:
        page.paragraph(dim(tr("Search by a name, a word or a kind, such as “bo money”.")))
    return page
