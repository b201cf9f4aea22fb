"""Keeps the translations in step with the source. Building the package compiles them too.

python translations.py            adds new sentences to each .po file, drops old ones, and compiles
python translations.py compile    only compiles
"""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parent / "src" / "molehill"
PO_FILES = sorted(PACKAGE.glob("locale/*/LC_MESSAGES/molehill.po"))
# How many of each function's first arguments are sentences.
_MARKERS = {"tr": 1, "N_": 1, "trn": 2, "N_plural": 2}


def sentences_in_source() -> Catalog:
    """Babel's own extractor takes stray strings from calls within calls, and misses those in f-strings."""
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            given = call.args[: _MARKERS.get(name, 0)]
            if given and all(isinstance(each, ast.Constant) for each in given):
                forms = tuple(each.value for each in given)
                place = (path.relative_to(PACKAGE).as_posix(), call.lineno)
                template.add(forms if len(forms) > 1 else forms[0], locations=[place])
    return template


def read(po_file: Path) -> Catalog:
    with po_file.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(po_file: Path) -> None:
    """A sentence that was reworded keeps its old translation, marked fuzzy and unused until it is checked."""
    catalogue = read(po_file)
    catalogue.update(sentences_in_source(), update_creation_date=False)
    for message in catalogue:
        # Babel takes the "% o" of "50% of" for a placeholder, and so would a translator's tools.
        if all(file != "cli/arguments.py" for file, _ in message.locations):
            message.flags.discard("python-format")
    with po_file.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)


def compile_all() -> None:
    for po_file in PO_FILES:
        catalogue = read(po_file)
        with po_file.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalogue)


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["compile"]):
        sys.exit(__doc__)
    for each in [] if sys.argv[1:] else PO_FILES:
        update(each)
    compile_all()
