"""A ranking for other programs: as JSON, and as the rows of a CSV file."""

import re
from collections.abc import Iterator, Sequence

from molehill.rates.ranking import GroupRate, Pair, Ranking

CsvRow = list[str | int | float | None]
_FIGURES = ("rank", "name", "hits", "trials", "median", "lo", "hi")


def _figures(ranking: Ranking) -> Iterator[tuple[int, CsvRow]]:
    records, shown = ranking.records, ranking.shown
    numbers = (part[shown].tolist() for part in (ranking.ranks, records.hits, records.trials))
    for player, rank, hits, trials, interval in zip(
        shown.tolist(), *numbers, ranking.fit.players[shown].tolist(), strict=True
    ):
        yield player, [rank, records.names[player], hits, trials, *interval]


def all_as_json(rankings: Sequence[Ranking], pairs: Sequence[Pair | None]) -> dict[str, object]:
    first, *others = map(_as_json, rankings, pairs)
    return first | {str(other["counts"]): other for other in others}


def _as_json(ranking: Ranking, pair: Pair | None) -> dict[str, object]:
    records, fit = ranking.records, ranking.fit
    result: dict[str, object] = {
        "model": "two levels" if fit.groups else "regression" if fit.regression else "one level",
        "counts": records.counts,
        "fitted": len(records),
        "mu": fit.mu._asdict(),
        "kappa": fit.kappa._asdict(),
        "slope": fit.regression.slope._asdict() if fit.regression else None,
    }
    if regression := fit.regression:
        result |= {
            "chance_positive": regression.chance_positive,
            "intercept": regression.intercept._asdict(),
            "against": {"column": ranking.against, "mean": regression.mean, "sd": regression.deviation},
            "confounded": ranking.confounding,
        }
    if fit.groups:
        result |= {"by": ranking.by, "tau": fit.groups.tau._asdict()}
    result["groups"] = {
        group.name: dict(zip(GroupRate._fields[1:], group[1:], strict=True)) for group in ranking.groups
    }
    result["players"] = [
        {
            **dict(zip(_FIGURES, figures, strict=True)),
            **({} if records.guesses is None else {"guessing": float(records.guesses[player])}),
            "columns": {title: cells[player] for title, cells in records.columns.items()},
        }
        for player, figures in _figures(ranking)
    ]
    if pair:
        first, second = map(ranking.label, pair)
        result["compare"] = {"first": first, "second": second, "chance": fit.chance_better(*pair)}
    return result


def player_rows(rankings: Sequence[Ranking]) -> Iterator[CsvRow]:
    """A header, and those on show with their other columns."""
    titles = list(dict.fromkeys(title for ranking in rankings for title in ranking.records.columns))
    several = len(rankings) > 1
    others = [f"{title} (input)" if title.casefold() in _FIGURES else title for title in titles]
    yield [*_FIGURES, *others, *["counts"] * several]
    for ranking in rankings:
        columns = [ranking.records.columns.get(title) for title in titles]
        for player, figures in _figures(ranking):
            cells = [_as_written(column[player], ranking) if column else None for column in columns]
            yield [*figures, *cells, *[ranking.records.counts] * several]


def group_rows(rankings: Sequence[Ranking]) -> Iterator[CsvRow]:
    several = len(rankings) > 1
    yield [*GroupRate._fields, *["counts"] * several]
    for ranking in rankings:
        for group in ranking.groups:
            yield [*group, *[ranking.records.counts] * several]


class _Verbatim(float):
    """A number that keeps its digits. Text would keep its point in any region, and have its minus guarded."""

    def __init__(self, digits: str) -> None:
        self._digits = digits

    def __str__(self) -> str:
        return self._digits


def _as_written(cell: str, ranking: Ranking) -> str | float:
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", cell) and (ranking.records.point_is_decimal or cell[0] == "-")
    return _Verbatim(cell) if is_number else cell
