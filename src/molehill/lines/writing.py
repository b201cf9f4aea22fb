"""Writing an entry as the line that would log it, in the viewer's language and without its note or tag."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import singledispatchmethod

from molehill.language import either, listed, number, tr
from molehill.lines.vocabulary import CURRENCIES, MEANINGS, word
from molehill.season import entries
from molehill.season.entries import Entry
from molehill.season.model import Season
from molehill.season.names import bare
from molehill.season.roster import Complement


def _exactly(chance: float) -> str:
    """A chance as a percentage that loses no digit."""
    return number(chance * 100, ".12f").rstrip("0").rstrip(".,") + "%"


def _by_count(counts: Mapping[str, int]) -> Iterator[tuple[list[str], int]]:
    """Each count, after the names that have it."""
    for count in dict.fromkeys(counts.values()):
        yield [name for name in counts if counts[name] == count], count


class Writer:
    """Writes a season's entries and headings as lines. `percent` words a chance."""

    def __init__(self, season: Season, percent: Callable[[float], str] = _exactly) -> None:
        self._season, self._percent = season, percent

    def episode(self, episode: int) -> str:
        return f"{self._opening('step' if self._season.is_question else 'episode')} {episode}"

    def task(self, task: str) -> str:
        return f"{self._opening('task')} {task}".rstrip()

    def set(self, name: str, members: Sequence[str]) -> str:
        return f"{name} = {', '.join(members) or self._word('nobody')}"

    def nothing_played(self) -> str:
        """What a test has to add if it is not to use what is held."""
        return f", {self._word('nobody')} {self._word('exempt')}"

    def no_settling(self) -> str:
        """What a test has to add if it is not to end the cliffhanger before it."""
        return f", {self._word('new_test')}"

    def typeable(self, entry: Entry) -> str:
        """The line for an entry, with its sets as they were written. All but one person becomes names."""
        written, sets = entry.as_written, self._season.sets
        denies = any(isinstance(item, Complement) and item.subject not in sets for item in written.named())
        return self.line(entry if denies else written)

    @singledispatchmethod
    def line(self, entry: Entry) -> str:
        """The line for an entry. It is empty for a kind that has a form of its own."""
        return ""

    @line.register
    def _note(self, note: entries.Note) -> str:
        return note.note

    @line.register
    def _suspicion(self, suspicion: entries.Suspicion) -> str:
        return f"{self._who([suspicion.by], 'suspects')} {either(self._each(suspicion.who))}"

    @line.register
    def _answer(self, answer: entries.Answer) -> str:
        when = "" if answer.happened_in == answer.episode else f" {self._word('in')} {answer.given_in}"
        who = ", ".join(self._each(answer.who)) or self._word("nobody")
        return f"{self._who([answer.by], 'answers')} {who}{when}"

    @line.register
    def _money(self, money: entries.Money) -> str:
        currency = self._season.currency
        amount = number(abs(money.amount), ",")
        if currency in tuple(CURRENCIES):
            amount = tr("{sign}{currency}{amount:,}", sign="", currency=currency, amount=abs(money.amount))
        who = self._who(money.who or [self._opening("all")], "lost" if money.amount < 0 else "won")
        helped = f" {self._word('with')} {listed(self._each(money.helpers))}" if money.helpers else ""
        return f"{who} {amount}{helped}"

    @line.register
    def _prize(self, prize: entries.Prize) -> str:
        exemption = tr("an {exemption}", exemption=self._word("exemption"))
        parts = [(who, count, self._jokers(count)) for who, count in _by_count(prize.jokers)]
        parts += [(list(prize.not_exempt), -1, exemption), (list(prize.exempt), 1, exemption)]
        return ", ".join(
            f"{self._who(who, 'loses' if count < 0 else 'gets')} {what}" for who, count, what in parts if who
        )

    @line.register
    def _attempts(self, attempts: entries.Attempts) -> str:
        return ", ".join(
            self._who(who, result) + ("" if count == 1 else f" {count}×")
            for result, counts in (("failed", attempts.failed), ("passed", attempts.passed))
            for who, count in _by_count(counts)
        )

    @line.register
    def _test(self, test: entries.Test) -> str:
        shown = test.out or test.unseen or [self._opening("nobody")]
        parts = [self._who(shown, "unseen" if test.unseen else "out")]
        if test.reds != 1:
            parts.append(f"{test.reds} {self._word('reds')}")
        if test.exempt:
            parts.append(self._who(test.exempt, "exempt"))
        parts += [f"{listed(self._each(who))} {self._jokers(count)}" for who, count in _by_count(test.jokers)]
        if "settles" in test.model_fields_set:
            parts.append(self._word("settles" if test.settles else "new_test"))
        return ("; " if any(", " in part for part in parts) else ", ").join(parts)

    @line.register
    def _exit(self, leaving: entries.Exit) -> str:
        return self._who(leaving.who, "quits")

    @line.register
    def _return(self, back: entries.Return) -> str:
        return self._who(back.who, "back") + self._chance(back.chance)

    @line.register
    def _join(self, join: entries.Join) -> str:
        names = [
            name if name.isalpha() and name.istitle() and bare(name) not in MEANINGS else f"“{name}”"
            for name in join.who
        ]
        return self._who(names, "joins") + self._chance(join.chance)

    @line.register
    def _new_mole(self, change: entries.NewMole) -> str:
        return " ".join([self._opening("new_mole"), *(f"{self._word('after')} {who}" for who in change.who)])

    @line.register
    def _reveal(self, reveal: entries.Reveal) -> str:
        return f"{self._opening('reveal')} {reveal.who[0]}"

    @line.register
    def _stake(self, stake: entries.Stake) -> str:
        placed = sorted(stake.points.items(), key=lambda pair: -pair[1])
        parts = ", ".join(f"{number(count, ',')} {self._word('on')} {name}" for name, count in placed)
        opening = f"{stake.by}: {self._word('stake')}" if stake.by else self._opening("stake")
        return f"{opening} {parts or self._word('nothing')}"

    @line.register
    def _balance(self, balance: entries.Balance) -> str:
        return " ".join(filter(None, (self._opening("balance"), balance.by, number(balance.amount, ","))))

    @line.register
    def _poll(self, poll: entries.Poll) -> str:
        support: Mapping[str, float] = poll.shares or poll.votes or {}
        parts = [
            f"{name} {self._percent(support[name]) if poll.shares else number(support[name], ',')}"
            for name in sorted(support, key=lambda name: -support[name])
        ]
        unit = f" {self._word('votes')}" if poll.votes else ""
        opening = self._opening("gut") if poll.source == "gut" else f"{self._opening('poll')} {poll.source}:"
        return f"{opening} {', '.join(parts)}{unit}"

    def _word(self, meaning: str, count: int = 1) -> str:
        return word(meaning, count, self._season.roster.is_whole)

    def _opening(self, meaning: str) -> str:
        return self._word(meaning).capitalize()

    def _each(self, items: Sequence[str]) -> list[str]:
        return [f"{self._not(it.subject)} {it.subject}" if isinstance(it, Complement) else it for it in items]

    def _not(self, subject: str) -> str:
        """The words before what is left out. Of a person, "not" would read as if they were cleared."""
        if subject in self._season.sets:
            return self._word("not")
        return f"{self._word('all')} {self._word('except')}"

    def _who(self, items: Sequence[str], meaning: str) -> str:
        """Names and their verb."""
        return f"{listed(self._each(items))} {self._word(meaning, len(items))}"

    def _chance(self, chance: float | None) -> str:
        return "" if chance is None else f" {self._word('with')} {self._percent(chance)}"

    def _jokers(self, count: int) -> str:
        return f"{abs(count)} {self._word('joker', abs(count))}"
