"""Whole lines of a TOML text, and the comments and blank lines around them."""

import re

from molehill.store.toml.spots import Spot, comments_in, spots_in

_COMMENT_LINES = re.compile(r"(?:[ \t]*#[^\n]*(?:\n|\Z))*")


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def line_end(text: str, position: int) -> int:
    """Just past the line's newline."""
    return text.find("\n", position) + 1 or len(text)


def past_comments(text: str, position: int) -> int:
    """Past the comment lines that begin at `position`."""
    comments = _COMMENT_LINES.match(text, position)
    assert comments
    return comments.end()


def above_comments(text: str, position: int) -> int:
    """The start of the comment lines directly above the line that starts at `position`."""
    floor = max((spot.end for spot in spots_in(text) if spot.end <= position), default=0)
    while position and (above := line_start(text, position - 1)) >= floor:
        if not text[above:position].lstrip().startswith("#"):
            break
        position = above
    return position


def section_end(text: str, header: Spot | None) -> int:
    """Past the last line of the table that `header` opens, or of the top of the file."""
    holder = header.path if header else ()
    ends = [spot.end for spot in spots_in(text) if spot.holder == holder and not spot.inline]
    return line_end(text, max(ends)) if ends else 0


def only_comments(text: str, newline: str) -> str:
    """What must stay when these lines go."""
    return "".join(comment + newline for comment in comments_in(text))


def ended(text: str, newline: str) -> str:
    return text + newline if text and not text.endswith("\n") else text


def ends_blank(text: str) -> bool:
    return not text[line_start(text, len(text) - 1) :].strip()


def with_block(above: str, block: str, below: str, newline: str) -> str:
    """`block` between two texts, set off from each by a blank line."""
    above = ended(above, newline)
    before = "" if ends_blank(above) else newline
    after = newline if below[: line_end(below, 0)].strip() else ""
    return above + before + ended(block, newline) + after + below


def without_block(above: str, kept: str, below: str) -> str:
    """Two texts closed up around what is `kept` of the block between them."""
    if not kept and above and ends_blank(above) and not below[: line_end(below, 0)].strip():
        above = above[: line_start(above, len(above) - 1)]
    return above + kept + below
