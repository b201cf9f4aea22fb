"""Whole lines of a TOML text, and the comments and blank lines around them."""

import re

from molehill.store.toml.nodes import Node, comments_in, nodes_in

_COMMENT_LINES = re.compile(r"(?:[ \t]*#[^\n]*(?:\n|\Z))*")


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def line_end(text: str, position: int) -> int:
    """The position just past the newline of the line that holds `position`."""
    return text.find("\n", position) + 1 or len(text)


def past_comments(text: str, position: int) -> int:
    """The position past the comment lines that begin at `position`."""
    comments = _COMMENT_LINES.match(text, position)
    assert comments
    return comments.end()


def above_comments(text: str, position: int) -> int:
    """The start of the comment lines directly above the line that starts at `position`."""
    # A line within a long string may start with # too.
    earlier = (node for node in nodes_in(text) if node.start < position)
    floor = max((node.end if node.end <= position else node.start for node in earlier), default=0)
    while position and (above := line_start(text, position - 1)) >= floor:
        if not text[above:position].lstrip().startswith("#"):
            break
        position = above
    return position


def section_end(text: str, header: Node | None) -> int:
    """The position past the last line of the table that `header` opens, or of the top of the file."""
    holder = header.path if header else ()
    ends = [node.end for node in nodes_in(text) if node.holder == holder and not node.inline]
    return line_end(text, max(ends)) if ends else 0


def comment_lines(text: str, newline: str) -> str:
    """The comments in a text, each on a line of its own: what must stay when the text goes."""
    return "".join(comment + newline for comment in comments_in(text))


def with_line_end(text: str, newline: str) -> str:
    return text + newline if text and not text.endswith("\n") else text


def with_block(above: str, block: str, below: str, newline: str) -> str:
    """`block` between two texts, set off from each by a blank line."""
    above = with_line_end(above, newline)
    before = "" if _ends_blank(above) else newline
    after = newline if below[: line_end(below, 0)].strip() else ""
    return above + before + with_line_end(block, newline) + after + below


def without_block(above: str, kept: str, below: str) -> str:
    """Two texts closed up around what is `kept` of the block between them."""
    if not kept and above and _ends_blank(above) and not below[: line_end(below, 0)].strip():
        above = above[: line_start(above, len(above) - 1)]
    return above + kept + below


def _ends_blank(text: str) -> bool:
    return not text[line_start(text, len(text) - 1) :].strip()
