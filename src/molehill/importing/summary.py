"""Sentences on what an import understood, for the viewer to check."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from molehill.engine.timeline import Timeline
from molehill.importing.labels import is_aside
from molehill.importing.log import SMALL_CHANCE, ImportedLog
from molehill.importing.table import CandidateTable
from molehill.language import listed, tr, trn
from molehill.season.values import quoted
from molehill.sheets.sheet import Sheet
from molehill.store.text.differences import as_list
from molehill.views.words import percent

_MOST_LISTED = 8
_LEADERS = 3


def episodes(are_stated: bool, tasks: int) -> str:
    if are_stated:
        return tr("The episodes come from the headings.")
    return trn(
        "The headings name no episodes, so each task is one.",
        "The headings name no episodes, so {count} tasks make one.",
        tasks,
    )


def suspicions(log: ImportedLog, last: int) -> str:
    return trn(
        "This says who suspects whom: {count} suspicion, up to episode {last}.",
        "This says who suspects whom: {count} suspicions, up to episode {last}.",
        sum(made.entry["kind"] == "suspicion" for made in log.made),
        last=last,
    )


def evidence(log: ImportedLog, ratio: float) -> Iterator[str]:
    kinds = Counter(made.entry["kind"] for made in log.made)
    if kinds["clue"]:
        yield trn(
            "{count} task with an m became a clue: those marked are {ratio:g} times as suspect.",
            "{count} tasks with an m became clues: each makes those marked {ratio:g} times as suspect.",
            kinds["clue"],
            ratio=ratio,
        )
    if kinds["observation"]:
        yield trn(
            "The chances under {headings} became an observation.",
            "The chances under {headings} became {count} observations.",
            kinds["observation"],
            headings=_some([cell.text or cell.name for entry, cell in log.made if "likelihoods" in entry]),
        )
    if not kinds["clue"] + kinds["observation"]:
        yield tr("No task has an m or chances yet, so there are no clues.")


def events(log: ImportedLog, watched: int | None) -> Iterator[str]:
    seen = [entry for entry, _ in log.made if watched is None or entry["episode"] <= watched]

    def those(key: str, kind: str) -> str:
        found = defaultdict[int, list[str]](list)
        for entry in seen:
            found[entry["episode"]] += as_list(entry.get(key, [])) if entry["kind"] == kind else []
        return "; ".join(
            tr("{names} in episode {episode}", names=listed(who), episode=episode)
            for episode, who in found.items()
            if who
        )

    if left := those("out", "test"):
        yield tr("Left: {people}.", people=left)
    if log.goes_past(watched):
        yield tr("The sheet goes on past episode {episode}, and that part stays hidden.", episode=watched)
    elif not left:
        yield tr("Nobody has left.")
    leavers = {name for entry in seen for name in as_list(entry.get("out", []))}
    if unmarked := [name for name in log.unmarked if name in leavers]:
        yield tr("Taken to have left where their cells stop, with no x: {names}.", names=listed(unmarked))
    if log.in_doubt and not log.goes_past(watched):
        yield tr(
            "Named after the other leavers, but kept in: {names}. Log it if they left.",
            names=listed(log.in_doubt),
        )
    if back := those("who", "return"):
        yield tr("Came back: {people}.", people=back)
    if joined := those("who", "join"):
        yield tr("Joined: {people}.", people=joined)
    if unseen := those("unseen", "test"):
        yield tr("Screens not shown, one of them red: {people}.", people=unseen)


def leaders(timeline: Timeline, watched: int | None) -> Iterator[str]:
    """Who leads once the viewer is up to date. A sheet that was read upside down shows here."""
    odds = timeline.by_episode[: None if watched is None else watched + 1][-1]
    if len({round(chance, 9) for chance in odds.values() if chance}) > 1:
        first = sorted(odds, key=odds.__getitem__, reverse=True)[:_LEADERS]
        shares = [f"{name} {percent(odds[name])}" for name in first if odds[name]]
        yield tr(
            "By the sheet alone: {shares}. Molehill's own chance is more cautious.", shares=listed(shares)
        )


def skipped(table: CandidateTable, log: ImportedLog, watched: int | None) -> Iterator[str]:
    """A cell of each row and column that is not read. Of a remark that could spoil, only its place."""
    columns = [[heading.label, *cells] for heading, cells in table.beside if any(cell.text for cell in cells)]
    unread = [line for line in (*columns, *table.below) if log.beside.isdisjoint(line)]
    firsts = log.remarks + [cell for line in unread for cell in [cell for cell in line if cell.text][:1]]
    headings = {heading.label for heading, _ in table.beside}
    cells = [
        f"{quoted(cell.text)} ({cell.name})"
        if cell in headings or is_aside(cell) or not log.goes_past(watched)
        else cell.name
        for cell in firsts
    ]
    if cells:
        yield tr("Skipped, as neither a candidate nor a task: {cells}.", cells=_some(cells))


def adjustments(log: ImportedLog, watched: int | None) -> Iterator[str]:
    if lifted := [name for name, episode in log.lifted.items() if watched is None or episode <= watched]:
        yield tr(
            "Taken to be still in, so that a 0 counts as {chance:.1%}: {names}.",
            chance=SMALL_CHANCE,
            names=_some(lifted),
        )
    if log.scaled:
        cells = _some([quoted(cell.text or cell.name) for cell in log.scaled])
        yield tr("These did not add up to 100%, and were scaled: {headings}.", headings=cells)
    if log.unaired:
        yield trn(
            "{count} task is empty or not aired yet, and was dropped.",
            "{count} tasks are empty or not aired yet, and were dropped.",
            log.unaired,
        )


def source(sheet: Sheet, sheets: list[Sheet]) -> Iterator[str]:
    if others := [quoted(other.tab) for other in sheets if other is not sheet]:
        yield tr("This is the tab {tab}. Not read: {others}.", tab=quoted(sheet.tab), others=_some(others))
    if sheet.doubt:
        yield sheet.doubt


def _some(words: list[str]) -> str:
    more = len(words) - _MOST_LISTED
    return listed(words if more < 2 else [*words[:_MOST_LISTED], tr("{count:,} more", count=more)])
