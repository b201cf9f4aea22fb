"""The least .xlsx and .ods that hold some tabs. A tab is rows of cells; a number stays a number."""

import io
import zipfile
from itertools import zip_longest
from xml.sax.saxutils import escape


def cell_name(row, column):
    """B1 for row 0 and column 1."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def cells(text):
    def cell(word):
        return float(word) if word.replace(".", "", 1).isdecimal() else word

    return [list(map(cell, line.split(","))) for line in text.splitlines()]


def turned(text):
    return "\n".join(map(",".join, zip_longest(*(row.split(",") for row in text.splitlines()), fillvalue="")))


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def xlsx(tabs, merged=(), hidden=(), extra=""):
    def cell(row, column, value):
        if isinstance(value, float):
            return f'<c r="{cell_name(row, column)}"><f>1+1</f><v>{value}</v></c>'
        return f'<c r="{cell_name(row, column)}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' * bool(
            value
        )

    def sheet(rows):
        data = "".join(
            f'<row r="{row + 1}">{"".join(cell(row, *each) for each in enumerate(values))}</row>'
            for row, values in enumerate(rows)
        )
        merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
        return f"<worksheet><sheetData>{data}{extra}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"

    def link(name, kind, target):
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        return f'<Relationship Id="{name}" Type="{kinds}/{kind}" Target="{target}"/>'

    states = {name: "hidden" if name in hidden else "visible" for name in tabs}
    names = "".join(f'<sheet name="{name}" state="{states[name]}" r:id="{name}"/>' for name in tabs)
    links = "".join(link(name, "worksheet", f"worksheets/{name}.xml") for name in tabs)
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{link('a', 'officeDocument', 'xl/workbook.xml')}</Relationships>",
            "xl/workbook.xml": f"<workbook><sheets>{names}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"xl/worksheets/{name}.xml": sheet(rows) for name, rows in tabs.items()},
        }
    )


def ods(tabs, extra="", spanned=()):
    def cell(row, column, value):
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{escape(value)}</text:p>"
        name = cell_name(row, column)
        span = f' table:number-rows-spanned="{spanned[name]}"' if name in spanned else ""
        text = f'<table:table-cell office:value-type="string"{span}>{text}</table:table-cell>'
        return text if value else "<table:table-cell/>"

    def table(name, rows):
        body = "".join(
            f"<table:table-row>{''.join(cell(row, *each) for each in enumerate(values))}</table:table-row>"
            for row, values in enumerate(rows)
        )
        return f'<table:table table:name="{name}">{body}{extra}</table:table>'

    content = "".join(table(*tab) for tab in tabs.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{content}</office:document-content>",
        }
    )


SAVED = {
    "csv": str,
    "turned": turned,
    "Dutch Excel": lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "xlsx": lambda text: xlsx({"Blad1": cells(text)}),
    "ods": lambda text: ods({"Blad1": cells(turned(text))}),
}
