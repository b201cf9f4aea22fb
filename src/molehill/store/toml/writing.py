"""New TOML text, laid out as a person would. tomli-w quotes the keys and values."""

from collections.abc import Mapping
from typing import Any

import tomli_w

_LONGEST_LINE = 110


def key_text(key: str | int) -> str:
    return tomli_w.dumps({str(key): 0}).removesuffix(" = 0\n")


def value_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_text(key)} = {value_text(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")


def pair_text(key: str | int, value: Any) -> str:
    """`key = value` on one line, unless it is a long list of tables."""
    text = f"{key_text(key)} = {value_text(value)}"
    if len(text) > _LONGEST_LINE and isinstance(value, list) and isinstance(value[0], dict):
        items = "".join(f"  {value_text(item)},\n" for item in value)
        return f"{key_text(key)} = [\n{items}]"
    return text


def table_text(header: str, table: Mapping[str, Any]) -> str:
    return "".join(f"{text}\n" for text in (header, *(pair_text(*pair) for pair in table.items())))
