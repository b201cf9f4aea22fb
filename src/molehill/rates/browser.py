"""Looking through hit rates in the app: what was asked for, what was found, and who is compared."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from molehill.errors import BadValue
from molehill.language import tr
from molehill.rates import words
from molehill.rates.export import player_rows
from molehill.rates.ranking import Options, Ranking, rankings
from molehill.season.values import quoted
from molehill.sheets.writing import csv_file
from molehill.text import bold, dim, fill, styled, wrap


class Request(NamedTuple):
    """A file, and how to rank it."""

    path: Path
    options: Options = Options()

    @classmethod
    def typed(
        cls,
        path: Path,
        *,
        by: str = "",
        against: str = "",
        only: str = "",
        top: str = "",
        bottom: str = "",
        country: str = "",
        seasons: str = "",
    ) -> "Request":
        """The request that the texts in a form make. `only` has semicolons between its conditions."""
        if by and against:
            raise BadValue(tr("Groups and a trend are different questions."), tr("Choose one of them."))
        conditions = tuple(filter(None, map(str.strip, only.split(";"))))
        options = Options(by or None, against or None, conditions, _count(top), _count(bottom))
        if holds_votes(path):
            options = options._replace(country=country or None, seasons=seasons or None)
        return cls(path, options)


def holds_votes(path: Path) -> bool:
    """Whether a country and seasons can be chosen in this file."""
    return path.suffix.lower() == ".json"


def _count(typed: str) -> int | None:
    typed = typed.strip()
    if typed and not (typed.isdecimal() and len(typed) < 10 and int(typed)):
        raise BadValue(
            tr("{typed} is no number of players.", typed=quoted(typed)), tr("Write one from 1 up.")
        )
    return int(typed) if typed else None


class Browser:
    """The rankings that a request gives, and the players in them who are picked to be compared.

    Making one reads the file and fits it, which can take seconds and can raise MolehillError. `episode` hides
    what is later in a season file.
    """

    def __init__(self, request: Request, episode: int | None = None) -> None:
        self.request = request
        self.rankings = rankings([request.path], request.options._replace(episode=episode))
        self._picked: list[int] = []

    @property
    def ranking(self) -> Ranking:
        return self.rankings[0]

    def turn(self) -> None:
        """Turns from a season's attempts to its answers, and back."""
        self.rankings.reverse()
        self._picked = []

    def places(self, search: str = "") -> Sequence[int]:
        """The rows of the plot of players that a search leaves."""
        return self.ranking.search(search) if search else range(len(self.ranking.shown))

    def pick(self, place: int) -> None:
        """Picks a player. Two picks make a comparison, and the same player again calls it off."""
        player = int(self.ranking.shown[place])
        waiting = self._picked if len(self._picked) == 1 else []
        self._picked = [] if player in waiting else [*waiting, player]

    def note(self, width: int) -> list[Text]:
        """What goes under the players: the comparison, a caveat, or where the records are from."""
        ranking = self.ranking
        match self._picked:
            case [first, second]:
                return words.head_to_head(ranking, first, second, width)
            case [first]:
                question = tr("{name} against whom? Pick a second player.")
                return wrap(fill(question, name=bold(ranking.label(first))), width)
        if ranking.warnings:
            return wrap(styled(" ".join(ranking.warnings), "warn"), width)
        source = tr("From {file}. A short record is pulled towards the average.", file=self.request.path.name)
        return wrap(dim(source), width)

    def csv(self) -> bytes:
        return csv_file(player_rows([self.ranking]))
