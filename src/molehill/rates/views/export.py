"""A ranking for other programs: as JSON, and as the rows of a CSV file."""

from collections.abc import Iterator, Sequence

from molehill.rates.ranking import Group, Ranking
from molehill.rates.views.words import confounding

Row = list[str | int | float | None]
_FIGURES = ("rank", "name", "hits", "trials", "median", "lo", "hi")


def _figures(ranking: Ranking) -> Iterator[tuple[int, Row]]:
    records, shown = ranking.records, ranking.shown
    numbers = (part[shown].tolist() for part in (ranking.ranks, records.hits, records.trials))
    for player, rank, hits, trials, interval in zip(
        shown.tolist(), *numbers, ranking.fit.players[shown].tolist(), strict=True
    ):
        yield player, [rank, records.names[player], hits, trials, *interval]


def as_json(ranking: Ranking) -> dict[str, object]:
    records, fit = ranking.records, ranking.fit
    result: dict[str, object] = {
        "model": "two levels" if fit.groups else "regression" if fit.slope else "one level",
        "counts": records.counts,
        "fitted": len(records),
        "mu": fit.mu._asdict(),
        "kappa": fit.kappa._asdict(),
        "slope": fit.slope.slope._asdict() if fit.slope else None,
    }
    if fit.slope:
        result |= {
            "intercept": fit.slope.intercept._asdict(),
            "against": {"column": ranking.against, "mean": fit.slope.mean, "sd": fit.slope.deviation},
            "confounded": confounding(ranking),
        }
    if fit.groups:
        result |= {"by": ranking.by, "tau": fit.groups.tau._asdict()}
    result["groups"] = {
        group.name: dict(zip(Group._fields[1:], group[1:], strict=True)) for group in ranking.groups
    }
    result["players"] = [
        {
            **dict(zip(_FIGURES, figures, strict=True)),
            **({} if records.guesses is None else {"guessing": float(records.guesses[player])}),
            "columns": {title: cells[player] for title, cells in records.columns.items()},
        }
        for player, figures in _figures(ranking)
    ]
    return result


def player_rows(rankings: Sequence[Ranking]) -> Iterator[Row]:
    """A header, and those on show with their other columns."""
    titles = list(dict.fromkeys(title for ranking in rankings for title in ranking.records.columns))
    several = len(rankings) > 1
    others = [f"{title} (input)" if title.casefold() in _FIGURES else title for title in titles]
    yield [*_FIGURES, *others, *["counts"] * several]
    for ranking in rankings:
        columns = [ranking.records.columns.get(title) for title in titles]
        for player, figures in _figures(ranking):
            cells = [_number_or_text(column[player]) if column else None for column in columns]
            yield [*figures, *cells, *[ranking.records.counts] * several]


def group_rows(rankings: Sequence[Ranking]) -> Iterator[Row]:
    several = len(rankings) > 1
    yield [*Group._fields, *["counts"] * several]
    for ranking in rankings:
        for group in ranking.groups:
            yield [*group, *[ranking.records.counts] * several]


def _number_or_text(cell: str) -> str | float:
    """As text, a negative number would be guarded like a formula."""
    if cell.startswith("-") and cell[1:].replace(".", "", 1).isdecimal() and len(cell) < 17:
        return float(cell) if "." in cell else int(cell)
    return cell
