"""survivoR's vote_history.json: how often each player voted for whoever left."""

import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from molehill.errors import BadValue, MolehillError
from molehill.language import either, tr
from molehill.rates.records import Records, in_row, value_key
from molehill.season.names import tidy
from molehill.season.values import quoted

_MISSING = (None, "", "NA")
_SPAN = re.compile(r"(\d{1,6})(?:(-)(\d{0,6}))?")

Ballot = dict[str, Any]


def read_votes(text: str, source: str, country: str, seasons: str | None) -> Records:
    """The records, with a trial for each council at which a player voted, and a hit if a ballot was right."""
    is_wanted = _season_filter(seasons)
    ballots = _ballots(text)
    codes = {written: value_key(written).upper() for written in {str(each["version"]) for each in ballots}}
    ballots = [ballot for ballot in ballots if codes[str(ballot["version"])] == value_key(country).upper()]
    if not ballots:
        hint = tr("Choose from {choices}.", choices=either(sorted(set(codes.values()))))
        raise BadValue(tr("there are no votes from {country}.", country=quoted(country)), hint)
    ballots.sort(key=lambda ballot: (ballot["season"], ballot["order"]))
    councils: dict[tuple[int, str], dict[tuple[str, int], bool]] = {}
    firsts: dict[tuple[int, str], Ballot] = {}
    for ballot in ballots:
        if is_wanted(ballot["season"]):
            player = ballot["season"], str(ballot["castaway_id"])
            firsts.setdefault(player, ballot)
            # `order` counts those who leave, and two can leave at one council. Old files have nothing else.
            key = "order" if ballot.get("sog_id") in _MISSING else "sog_id"
            record, council = councils.setdefault(player, {}), (key, ballot[key])
            record[council] = record.get(council, False) or ballot["vote_id"] == ballot.get("voted_out_id")
    if not councils:
        hint = tr("They run from {first} to {last}.", first=ballots[0]["season"], last=ballots[-1]["season"])
        raise BadValue(tr("there are no votes in seasons {seasons}.", seasons=seasons), hint)
    players = sorted(firsts, key=lambda player: (firsts[player]["season"], str(firsts[player]["castaway"])))

    def column(key: str) -> list[str]:
        return [tidy(str(firsts[player].get(key) or "")) for player in players]

    hits, trials = np.array([(sum(councils[each].values()), len(councils[each])) for each in players]).T
    columns = {"season": column("season"), "tribe": column("tribe")}
    return Records(source, "votes", column("castaway"), hits, trials, columns)


def _ballots(text: str) -> list[Ballot]:
    try:
        rows = json.loads(text)
    except json.JSONDecodeError as error:
        cause = tr("line {line} is not valid JSON: {reason}.", line=error.lineno, reason=error.msg)
        raise BadValue(cause) from None
    except (RecursionError, ValueError):
        rows = None
    listing = rows if isinstance(rows, list) and all(isinstance(row, dict) for row in rows) else []
    ballots = []
    for number, row in enumerate(listing, 1):
        if row.get("vote_id") in _MISSING or row.get("castaway_id") in _MISSING:
            continue
        for key in ("version", "season", "order", "castaway"):
            if row.get(key) in (None, ""):
                raise in_row(number, tr("this ballot has no {key}.", key=key))
        for key in ("season", "order", "sog_id"):
            if type(row.get(key)) is not int and (key != "sog_id" or row.get(key) not in _MISSING):
                if not (whole := re.fullmatch(r"(\d{1,9})(?:\.0*)?", str(row[key]).strip())):
                    cause = tr("{key} is {value}, not a whole number.", key=key, value=quoted(row[key]))
                    raise in_row(number, cause)
                row[key] = int(whole[1])
        ballots.append(row)
    if not any("voted_out_id" in ballot for ballot in ballots):
        hint = tr("That is a list of ballots with castaway_id, vote_id and voted_out_id.")
        raise BadValue(tr("this is not survivoR's vote_history.json."), hint)
    return ballots


def _season_filter(written: str | None) -> Callable[[int], bool]:
    if written is None:
        return lambda _: True
    spans = []
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", written).strip(", ")):
        found = _SPAN.fullmatch(part)
        span = found and (int(found[1]), int(found[3] or 10**9) if found[2] else int(found[1]))
        if not span or span[0] > span[1]:
            cause = tr("{typed} is not a list of seasons.", typed=quoted(written))
            raise MolehillError(cause, tr("Write 39, 1-39 or 28,32."))
        spans.append(span)
    return lambda season: any(first <= season <= last for first, last in spans)
