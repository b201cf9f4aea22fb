"""Telling a table's tasks from its totals, remarks and facts about the candidates."""

from collections import Counter

from molehill.importing import labels
from molehill.importing.table import FIGURES, Contents, TableColumn, are_shares, contents_of, is_worked_out

# What a task may hold, by what most tasks hold.
_ALIKE: dict[Contents, tuple[Contents, ...]] = {
    "letters": ("letters", "crosses"),
    "ticks": ("ticks", "crosses"),
    "crosses": ("ticks", "crosses"),
    "chances": ("chances",),
    "numbers": FIGURES,
}


def tasks_among(at: int, columns: list[TableColumn]) -> list[int]:
    """The places of the tasks, where the names are in column `at`.

    A task is numbered, or holds what the others hold. Totals and a sheet's own odds stand at the edge, so a
    column there has to be like the others in every way.
    """
    held = {place: contents_of(cells) for place, (_, cells) in enumerate(columns) if place != at}
    held = {place: contents for place, contents in held.items() if _may_be_task(columns, place, contents, at)}
    numbered = [place for place in held if labels.is_numbered(columns[place].heading.label)]
    counts = Counter(held[place] for place in numbered or held if held[place] in _ALIKE)
    usual: Contents = "letters" if "letters" in held.values() or not counts else counts.most_common(1)[0][0]
    alike = [place for place in held if held[place] in _ALIKE[usual]]
    are_tasks_numbered = len(numbered) > 1 or 2 * len(numbered) > len(held)

    def is_task(place: int) -> bool:
        cells = columns[place].cells
        if place == max(held) and is_worked_out(cells, [columns[other].cells for other in alike[:-1]]):
            return False
        is_distinctive = held[place] == "letters" or are_shares(cells)
        return is_distinctive or not are_tasks_numbered or _is_under_an_episode(columns, place)

    if not (sure := sorted([*numbered, *filter(is_task, alike)])):
        return []
    between = [
        place for place in held if sure[0] < place < sure[-1] and held[place] in (*_ALIKE[usual], "chances")
    ]
    return [*sure, *between, *(place for place in held if held[place] == "nothing")]


def _is_under_an_episode(columns: list[TableColumn], place: int) -> bool:
    """Whether a column is one of an episode's several tasks, as others before it are."""
    episodes = [column.heading.episode for column in columns[:place] if column.heading.episode]
    return bool(columns[place].heading.episode) and (len(set(episodes)) < len(episodes) or len(episodes) < 2)


def _may_be_task(columns: list[TableColumn], place: int, contents: Contents, at: int) -> bool:
    (label, episode), cells = columns[place]
    filled = [cell for cell in cells if not cell.is_blank]
    if labels.heads_legend(label) or labels.heads_exits(label):
        return False
    if labels.is_aside(label) and contents not in ("letters", "ticks"):
        return labels.names_a_task(label) and contents in FIGURES
    if labels.names_a_task(label):
        return not filled or any(cell.meaning is not None or len(cell.text) < 4 for cell in filled)
    texts = {cell.text.lower() for cell in filled}
    is_sex = texts in ({"m", "v"}, {"m", "f"})
    if is_sex or contents == "words" or (place < at and contents != "letters"):
        return False
    is_apart = place > at + 1 and not cells[0].touches(columns[place - 1].cells[0])
    after = [cell for _, each in columns[place + 1 : place + 2] for cell in each if not cell.is_blank]
    is_legend = len(texts) == len(filled) == len(after) and all(
        cell.text[2:] and not cell.is_number for cell in after
    )
    if is_legend and (is_apart or not label.is_label):
        return False
    is_sum = contents in FIGURES and any(heading.label.text for heading, _ in columns[at + 1 : place])
    return bool(label.text) or not (is_apart or (is_sum and not episode))
