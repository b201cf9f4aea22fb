"""survivoR's vote_history.json: how often each player voted for whoever left."""

import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from molehill.errors import MolehillError
from molehill.rates.records import MOST_ROWS, Records, value_key
from molehill.season.names import listed, tidy
from molehill.season.values import quoted

_NEEDED = ("version", "season", "order", "castaway")
_SPAN = re.compile(r"(\d{1,6})(?:(-)(\d{0,6}))?")

Ballot = dict[str, Any]


def read_votes(text: str, source: str, country: str, seasons: str | None) -> Records:
    """One trial for each council at which a player cast a ballot, and a hit if any of those was right."""
    is_wanted = _season_filter(seasons)
    ballots = _ballots(text, source)
    codes = {written: value_key(written).upper() for written in {str(each["version"]) for each in ballots}}
    countries, wanted = sorted(set(codes.values())), value_key(country).upper()
    ballots = [ballot for ballot in ballots if codes[str(ballot["version"])] == wanted]
    if not ballots:
        raise MolehillError(
            f"{source}: there are no votes from {quoted(country)}. Choose from {listed(countries, 'or')}."
        )
    ballots.sort(key=lambda ballot: (ballot["season"], ballot["order"]))
    councils: dict[tuple[int, str], dict[int, bool]] = {}
    firsts: dict[tuple[int, str], Ballot] = {}
    for ballot in ballots:
        if is_wanted(ballot["season"]):
            player = ballot["season"], str(ballot["castaway_id"])
            firsts.setdefault(player, ballot)
            record, council = councils.setdefault(player, {}), ballot["order"]
            record[council] = record.get(council, False) or ballot["vote_id"] == ballot.get("voted_out_id")
    if not councils:
        raise MolehillError(
            f"{source}: there are no votes in seasons {seasons}. "
            f"They run from {ballots[0]['season']} to {ballots[-1]['season']}."
        )
    if len(councils) > MOST_ROWS:
        raise MolehillError(f"{source}: there are more players than the limit of {MOST_ROWS:,}.")
    players = sorted(firsts, key=lambda player: (firsts[player]["season"], str(firsts[player]["castaway"])))

    def column(key: str) -> list[str]:
        return [tidy(str(firsts[player].get(key) or "")) for player in players]

    return Records(
        source,
        "votes",
        column("castaway"),
        np.array([sum(councils[player].values()) for player in players]),
        np.array([len(councils[player]) for player in players]),
        {"season": column("season"), "tribe": column("tribe")},
    )


def _ballots(text: str, source: str) -> list[Ballot]:
    try:
        rows = json.loads(text)
    except json.JSONDecodeError as error:
        raise MolehillError(f"{source}:{error.lineno}: this is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        rows = None
    listing = rows if isinstance(rows, list) and all(isinstance(row, dict) for row in rows) else []
    ballots = []
    for number, row in enumerate(listing, 1):
        if row.get("vote_id") in (None, "", "NA") or row.get("castaway_id") in (None, "", "NA"):
            continue
        for key in _NEEDED:
            if row.get(key) in (None, ""):
                raise MolehillError(f"{source}: row {number}: this ballot has no {key}.")
        for key in ("season", "order"):
            if type(row[key]) is not int:
                if not (whole := re.fullmatch(r"(\d{1,9})(?:\.0*)?", str(row[key]).strip())):
                    raise MolehillError(
                        f"{source}: row {number}: {key} is {quoted(row[key])}, not a whole number."
                    )
                row[key] = int(whole[1])
        ballots.append(row)
    if not any("voted_out_id" in ballot for ballot in ballots):
        raise MolehillError(
            f"{source}: this is not survivoR's vote_history.json, "
            "which is a list of ballots with castaway_id, vote_id and voted_out_id."
        )
    return ballots


def _season_filter(written: str | None) -> Callable[[int], bool]:
    if written is None:
        return lambda _: True
    spans = []
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", written).strip(", ")):
        found = _SPAN.fullmatch(part)
        span = found and (int(found[1]), int(found[3] or 10**9) if found[2] else int(found[1]))
        if not span or span[0] > span[1]:
            raise MolehillError(f"{quoted(written)} is not a list of seasons. Write 39, 1-39 or 28,32.")
        spans.append(span)
    return lambda season: any(first <= season <= last for first, last in spans)
