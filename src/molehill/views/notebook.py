"""A page for each candidate, the table of who suspects whom, and a search of the log."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len

from molehill.analysis.record import Holding, entries_naming, has_money, holdings, purses, suspicions
from molehill.engine.timeline import Timeline
from molehill.language import listed, tr, trn
from molehill.season.entries import Entry
from molehill.season.model import Season
from molehill.season.names import bare
from molehill.text import Cell, bold, clip, dim, line, styled
from molehill.views.entries import describe, gist, word_label
from molehill.views.lines import kind_label
from molehill.views.page import Page
from molehill.views.words import colour_of, coloured, money, percent_of

_MOST_ROWS = 300
_NAME_WIDTH, _COLUMN = 12, 3


def candidate_page(timeline: Timeline, name: str, width: int, shows_chance: bool = True) -> Page:
    """All that the log has on one candidate."""
    season, page, suspected = timeline.season, Page(width), suspicions(timeline.season)
    left = timeline.now.game.left.get(name)
    standing = percent_of(timeline, name) if shows_chance else ""
    page.paragraph(
        styled(name, f"bold {colour_of(season, name)}"),
        "  ",
        standing if left is None else timeline.season.wording.tr("out in {episode}", episode=left),
    )
    won, lost = (money(amount, season.currency) for amount in purses(season)[name])
    suspected_by = Counter({by: counts[name] for by, counts in suspected.items() if counts[name]})
    facts = {
        tr("Suspects"): _counted(suspected.get(name, Counter())),
        tr("Suspected by"): _counted(suspected_by),
        tr("Money"): tr("won {won}, lost {lost}", won=won, lost=lost) if has_money(season) else "",
        tr("Holds"): _holding_words(holdings(season).get(name)),
        tr("Sets"): ", ".join(each for each, members in season.roster.sets.items() if name in members),
    }
    for label, words in facts.items():
        if words:
            page.paragraph(dim(f"{label}: "), words)
    named = [(at, entry) for at, entry in entries_naming(season, name) if not entry.reveals_mole]
    own = [(at, entry) for at, entry in named if entry.role == "judgement" or entry.kind == "note"]
    seen = [(at, entry) for at, entry in named if entry.is_seen_by_all]
    for title, entries in ((tr("Your clues and notes"), own), (tr("Seen on screen"), seen)):
        if entries:
            page.heading(title)
            _add_entries(page, season, entries)
    if not (own or seen):
        page.note(tr("Nothing yet."))
    return page


def suspicions_page(timeline: Timeline, width: int) -> Page:
    """Who suspects whom: a row for each speaker and a column for each suspect, in blocks that fit."""
    season, page, left = timeline.season, Page(width), timeline.now.game.left
    if not (suspected := suspicions(season)):
        return Page.of_paragraph(tr("No suspicions are logged yet."), width)
    totals = sum(suspected.values(), Counter[str]())
    suspects = sorted(totals, key=lambda name: (name in left, -totals[name]))
    room = width - min(_NAME_WIDTH, max(map(cell_len, (*suspected, tr("total")))))
    per_block = max(1, room // (_COLUMN + 2))

    def label(name: str) -> Cell:
        return clip(dim(name) if name in left else coloured(season, name), _NAME_WIDTH)

    page.paragraph(tr("In how many episodes the one on the left suspected the one on top."))
    for start in range(0, len(suspects), per_block):
        block = suspects[start : start + per_block]
        letters = max(_COLUMN, room // len(block) - 2)
        heads = [styled(name[:letters], "dim" if name in left else colour_of(season, name)) for name in block]
        rows: list[Sequence[Cell]] = [
            [label(by), *(str(suspected[by][name] or "") or dim("·") for name in block)]
            for by in sorted(suspected, key=left.__contains__)
        ]
        sums = [bold(tr("total")), *(bold(str(totals[name])) for name in block)]
        page.gap()
        page.table([], [["", *heads], *rows, sums], "<" + ">" * len(block))
    if left:
        page.gap()
        page.note(tr("Out: {names}", names=", ".join(left)))
    return page


def search_page(season: Season, words: str, width: int) -> Page:
    """The entries that a search finds, or a hint if nothing is typed yet."""
    page, found = Page(width), search(season, words)
    if words.strip():
        count = trn("{count:,} entry", "{count:,} entries", len(found))
        page.paragraph(line(bold(f"“{words.strip()}”"), dim(f"  {count}")))
        _add_entries(page, season, found)
    else:
        page.note(tr("Search by a name, a word or a kind, such as “bo money”."))
    return page


def search(season: Season, words: str) -> list[tuple[int, Entry]]:
    """The entries that have every word: in a name, their text or their kind. A reveal keeps its secret."""
    wanted = bare(words).split()

    def matches(entry: Entry) -> bool:
        texts = [gist(entry, season), entry.kind, kind_label(entry)]
        if not entry.reveals_mole:
            texts += [*entry.named(), entry.note, entry.task, entry.tag, word_label(entry.tag)]
        text = bare(" ".join(texts))
        return all(word in text for word in wanted)

    return [(place, entry) for place, entry in season.entries if wanted and matches(entry)]


def _add_entries(page: Page, season: Season, entries: Sequence[tuple[int, Entry]]) -> None:
    """Lists entries, the latest first."""
    latest = entries[::-1][:_MOST_ROWS]
    rows: list[list[Cell]] = [[dim(str(entry.episode)), describe(entry, season)] for _, entry in latest]
    page.table([], rows, "><", 1, [place for place, _ in latest])
    if len(entries) > len(latest):
        page.note(tr("And {count:,} more.", count=len(entries) - len(latest)))


def _counted(counts: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} {count}×" for name, count in counts.most_common())


def _holding_words(held: Holding | None) -> str:
    if not held:
        return ""
    jokers = [trn("{count} joker", "{count} jokers", held.jokers)] if held.jokers else []
    return listed([*jokers, tr("exemption")] if held.exempt else jokers)
