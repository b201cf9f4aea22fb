"""The table of candidates and their chances, and the lines that go under it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Span, Text

from molehill.analysis.explaining.why import GapReason, gap_of
from molehill.analysis.record import Holding, holdings, purses
from molehill.charts.rows import small_bar, sparkline
from molehill.engine.timeline import Odds, Timeline
from molehill.language import N_, number, tr, trn
from molehill.text import clip, fit, plain_marks, printable
from molehill.views.words import change_words, colour_of, percent_of

_JOKER, _EXEMPTION = "♦", "★"
_MARK, _CHANCE, _CHANGE, _AMOUNT = len("■ "), len(" 100%"), len(" →99%"), len(" +99,999")
_LEAST_NAME, _MOST_NAME = 7, 24
_LEAST_BAR, _MOST_BAR = 4, 40
_LEAST_TREND, _MOST_TREND = 3, 12
# Scales end no lower than this, so that a crowd of equals does not look like a crowd of leaders.
_LEAST_TOP = 0.4
# A preview shows a change of this size, even where it is less than a column of the bar.
_WORTH_SHOWING = 0.015
_GAP_REASONS = {
    GapReason.ONE_JUDGEMENT: N_("One strong clue can be wrong."),
    GapReason.EXITS: N_("The exits went against your clues."),
    GapReason.JUDGEMENTS: N_("Clues mislead, so they count in part."),
    GapReason.FACTS: N_("Facts such as answers can mislead too."),
    GapReason.FACTS_BORNE_OUT: N_("The exits bore out the facts you logged."),
}

_StyledWords = tuple[str, str]


def by_odds(timeline: Timeline) -> list[str]:
    """Everyone's name: the likeliest first, and then the leavers from the last to go."""
    logs, left = timeline.now.logs, timeline.now.game.left
    return sorted(
        timeline.odds, key=lambda name: (name in left, -left[name] if name in left else -round(logs[name], 9))
    )


def playing_by_odds(timeline: Timeline) -> list[str]:
    """Those in the game, the likeliest first."""
    return by_odds(timeline)[: len(timeline.now.logs)]


def changes(timeline: Timeline) -> Odds:
    """How much everyone's chance has changed since the end of the episode before."""
    before = timeline.by_episode[max(0, timeline.episode - 1)]
    return {name: chance - before.get(name, chance) for name, chance in timeline.odds.items()}


def odds_table(
    timeline: Timeline,
    names: Sequence[str],
    width: int,
    *,
    marked: Collection[str] = (),
    preview: Timeline | None = None,
    with_purses: bool = False,
    hidden: bool = False,
    ascii_only: bool = False,
) -> list[Text]:
    """The table of candidates: a heading, and a line for each of `names`.

    `preview` is the timeline with an entry that is still being typed: the bars show what it would do.
    `with_purses` puts money in the place of the bars, and `hidden` leaves out all that tells the chances.
    """
    kind = _HiddenTable if hidden else _MoneyTable if with_purses else _BarTable
    table = kind(timeline, names, width, preview, ascii_only)
    rows = [_joined([(table.heading().rstrip(), "dim")])]
    for name in names:
        is_out = name in timeline.now.game.left
        mark = ("✓ ", "accent bold") if name in marked else ("  " if is_out else "■ ", table.colour(name))
        own = (_fitted(name, table.name_width), "dim" if is_out else table.emphasis(name))
        rows.append(_joined([mark, own, *(table.of_leaver(name) if is_out else table.of_player(name))]))
    if ascii_only:
        for row in rows:
            row.plain = plain_marks(row.plain)
    return [row if row.cell_len <= width else clip(row, width) for row in rows]


def gap_words(timeline: Timeline) -> str:
    """Why the chance and face value differ much. It is empty if they do not."""
    if not (gap := gap_of(timeline)):
        return ""
    chance = percent_of(timeline.face_value, gap.name)
    if gap.reason is GapReason.PILE:
        reason = trn(
            "{count} clue about {name}: this may simply be how {name} is.",
            "{count} clues about {name}: this may simply be how {name} is.",
            gap.count,
            name=gap.name,
        )
        return f"{reason} {tr('At face value: {chance}.', chance=chance)}"
    face_value = tr("At face value {name} would be {chance}.", name=gap.name, chance=chance)
    return f"{tr(_GAP_REASONS[gap.reason])} {face_value}"


def holdings_key(timeline: Timeline) -> str:
    """What the marks beside the names mean. It is empty if nobody holds anything."""
    held = holdings(timeline.season).values()
    jokers = [tr("{mark} jokers held", mark=_JOKER)] if any(each.jokers for each in held) else []
    exemption = (
        [tr("{mark} holds an exemption", mark=_EXEMPTION)] if any(each.exempt for each in held) else []
    )
    return "   ".join(jokers + exemption)


@dataclass(eq=False, repr=False)
class _HiddenTable:
    """A table of only what the show has told: who is in, and what they hold. The others add to it."""

    timeline: Timeline
    names: Sequence[str]
    width: int
    preview: Timeline | None
    ascii_only: bool

    @cached_property
    def held(self) -> dict[str, str]:
        return _held_marks(self.timeline)

    @cached_property
    def name_width(self) -> int:
        return self.names_within(self.width - _MARK - 1 - cell_len(self.out_words(self.timeline.episode)))

    def names_within(self, room: int) -> int:
        """The width of the column of names, if it may take `room`."""
        return max(1, min(room, _MOST_NAME, max((cell_len(name) for name in self.names), default=0)))

    def colour(self, name: str) -> str:
        return colour_of(self.timeline.season, name)

    def emphasis(self, name: str) -> str:
        return ""

    def out_words(self, episode: int) -> str:
        return self.timeline.season.wording.tr("out in {episode}", episode=episode)

    def heading(self) -> str:
        return " " * _MARK + tr("the chances are hidden")

    def of_player(self, name: str) -> list[_StyledWords]:
        """What follows the name of someone who is still in."""
        return [(self.held.get(name, ""), "warn")]

    def of_leaver(self, name: str) -> list[_StyledWords]:
        return [(f" {self.out_words(self.timeline.now.game.left[name])}", "dim")]


class _PercentTable(_HiddenTable):
    """A table with everyone's chance after their name."""

    @cached_property
    def leaders(self) -> list[str]:
        return self.timeline.leaders

    def emphasis(self, name: str) -> str:
        return "bold" if self.leaders == [name] else ""

    def heading(self) -> str:
        return _column_title(tr("chance"), _MARK + self.name_width + _CHANCE)

    def of_player(self, name: str) -> list[_StyledWords]:
        return [(percent_of(self.timeline, name).rjust(_CHANCE), self.emphasis(name))]


class _MoneyTable(_PercentTable):
    """A table with what everyone won and lost."""

    @cached_property
    def name_width(self) -> int:
        return self.names_within(self.width - _MARK - _CHANCE - 2 * _AMOUNT)

    @cached_property
    def purses(self) -> dict[str, tuple[int, int]]:
        return purses(self.timeline.season)

    def heading(self) -> str:
        return super().heading() + _column_title(tr("won"), _AMOUNT) + _column_title(tr("lost"), _AMOUNT)

    def of_player(self, name: str) -> list[_StyledWords]:
        return [*super().of_player(name), *self._money(name)]

    def of_leaver(self, name: str) -> list[_StyledWords]:
        return [(_out(_CHANCE), "dim"), *self._money(name)]

    def _money(self, name: str) -> list[_StyledWords]:
        won, lost = self.purses[name]
        return [(_amount(won, "+"), "good"), (_amount(lost, "−"), "bad")]


class _Widths(NamedTuple):
    """The widths of a table's columns. All but `name` include a space, and are 0 if left out."""

    name: int
    bar: int
    trend: int
    held: int


class _BarTable(_PercentTable):
    """The usual table, with a bar, the change and the trend."""

    @cached_property
    def widths(self) -> _Widths:
        """Shares out the width. The trend gives way first, then long names, and then the bar."""
        held = max(map(len, self.held.values()), default=0)
        room = self.width - _MARK - _CHANCE - _CHANGE - held
        name = self.names_within(min(room, max(_LEAST_NAME, room // 2 - 1)))
        spare = room - name - 1
        moments = min(len(self.timeline.by_episode), _MOST_TREND, spare // 2, spare - _LEAST_BAR - 1)
        trend = moments + 1 if moments >= _LEAST_TREND else 0
        bar = min(_MOST_BAR, room - name - trend)
        return _Widths(name, bar if bar > 2 else 0, trend, held)

    @cached_property
    def name_width(self) -> int:
        return self.widths.name

    @cached_property
    def moves(self) -> Odds:
        return changes(self.timeline)

    @cached_property
    def history(self) -> list[Odds]:
        return self.timeline.by_episode[1 - self.widths.trend :] if self.widths.trend else []

    @cached_property
    def bar_top(self) -> float:
        return _top([*self.timeline.odds.values(), *(self.preview.odds.values() if self.preview else ())])

    @cached_property
    def trend_top(self) -> float:
        return _top(odds.get(name, 0) for odds in self.history for name in self.timeline.now.game.playing)

    def heading(self) -> str:
        change = _column_title(tr("would be") if self.preview else "±", self.widths.bar + _CHANGE)
        trend, room = " " + tr("trend"), self.widths.trend and self.widths.trend + self.widths.held
        return super().heading() + change + (trend if cell_len(trend) <= room and not self.preview else "")

    def of_player(self, name: str) -> list[_StyledWords]:
        pieces = [*super().of_player(name), *self._bar(name), self._change(name)]
        if self.history:
            values = [odds.get(name) or None for odds in self.history]
            pieces.append((f" {sparkline(values, self.trend_top, self.ascii_only)}", self.colour(name)))
        return [*pieces, (self.held.get(name, ""), "warn")]

    def of_leaver(self, name: str) -> list[_StyledWords]:
        returns = self.preview and name in self.preview.now.game.playing
        return [*super().of_leaver(name), *([self._change(name)] if returns else [])]

    def _bar(self, name: str) -> list[_StyledWords]:
        """Someone's bar. In a preview, its end is shaded by what they would gain or lose."""
        if not self.widths.bar:
            return []
        width, now, colour = self.widths.bar - 1, self.timeline.odds[name], self.colour(name)
        then = self.preview.odds.get(name, 0) if self.preview else now
        reach = round(max(now, then) / self.bar_top * width)
        if abs(then - now) < _WORTH_SHOWING or reach < 2:
            return [(f" {small_bar(then / self.bar_top, width)}", colour)]
        kept = min(reach - 1, round(min(now, then) / self.bar_top * width))
        gain, loss = "+-" if self.ascii_only else "▒░"
        mark, style = (gain, colour) if then > now else (loss, "dim")
        return [(" " + "█" * kept, colour), ((mark * (reach - kept)).ljust(width - kept), style)]

    def _change(self, name: str) -> _StyledWords:
        if not self.preview:
            return change_words(self.moves[name]).rjust(_CHANGE), "dim"
        if name not in self.preview.now.game.playing:
            return _out(_CHANGE), "accent bold"
        now, then = percent_of(self.timeline, name), percent_of(self.preview, name)
        return ("" if then == now else f"→{then}").rjust(_CHANGE), "accent bold"


def _top(chances: Iterable[float]) -> float:
    return max([_LEAST_TOP, *chances])


def _column_title(words: str, width: int) -> str:
    """A title over the end of a column, if it fits."""
    return (words if cell_len(words) < width else "").rjust(width)


def _out(width: int) -> str:
    """What stands for a leaver in a column of figures."""
    return (tr("out") if cell_len(tr("out")) < width else "×").rjust(width)


@lru_cache(maxsize=1)
def _held_marks(timeline: Timeline) -> dict[str, str]:
    """The marks for what each holds. Cached, as every key of a form draws the table again."""
    return {name: f" {_marks(holding)}" for name, holding in holdings(timeline.season).items()}


def _marks(holding: Holding) -> str:
    jokers = f"{holding.jokers}{_JOKER}" if holding.jokers else ""
    return jokers + _EXEMPTION if holding.exempt else jokers


def _amount(amount: int, sign: str) -> str:
    """An amount that fits its column. It is blank for 0."""
    if amount >= 10**8:
        words = f" {sign}{amount:.0e}"
    elif amount >= 100_000:
        words = f"{sign}{amount // 1000}k"
    else:
        words = sign + number(amount, ",") if amount else ""
    return words.rjust(_AMOUNT)


def _fitted(name: str, width: int) -> str:
    """As `text.fit`, without the cost of a Text for a name that fits."""
    name = printable(name)
    spare = width - cell_len(name)
    return name + " " * spare if spare >= 0 else fit(name, width).plain


def _joined(pieces: Sequence[_StyledWords]) -> Text:
    """A row as one Text. A Text for each piece takes several times as long, at each key of a form."""
    spans, start = [], 0
    for words, styles in pieces:
        spans += [Span(start, start + len(words), style) for style in styles.split() if words]
        start += len(words)
    return Text("".join([words for words, _ in pieces]), spans=spans)
