"""A line chart as a picture, for a forum or a group chat."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from molehill.charts.axes import percent_ticks
from molehill.charts.colours import colour
from molehill.charts.lines import LineChart
from molehill.text import clip, printable

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 900, 60, 210, 60, 55
_LABEL_HEIGHT = 18
_DASHES = ("none", "9 4", "2 4")


def svg_of(chart: LineChart, title: str, x_title: str) -> str:
    """The series' styles must be candidates' colours."""
    drawn = [series for series in chart.series if series.stretches]
    plot_height = max(380, _LABEL_HEIGHT * len(drawn))
    height = _TOP + plot_height + _BOTTOM
    ticks = percent_ticks(chart.highest, 12)
    first, last = chart.x_limits
    svg = Element(
        "svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {_WIDTH} {height}", width=str(_WIDTH)
    )
    svg.attrib |= {
        "height": str(height),
        "font-family": "Helvetica, Arial, DejaVu Sans, sans-serif",
        "font-size": "14",
    }

    def add(tag: str, text: str | None = None, **attributes: object) -> None:
        written = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
        SubElement(svg, tag, written).text = text and printable(text)

    def across(x: float) -> float:
        return round(_LEFT + (x - first) / (last - first) * (_WIDTH - _LEFT - _RIGHT), 1)

    def down(y: float) -> float:
        return round(_TOP + (1 - y / max(ticks)) * plot_height, 1)

    add("title", title)
    add("rect", width=_WIDTH, height=height, fill="white")
    add("text", clip(title, 75).plain, x=_LEFT, y=32, font_size=19, font_weight="bold", fill="#222")
    for y, text in ticks.items():
        add("line", x1=_LEFT, x2=across(last), y1=down(y), y2=down(y), stroke="#ddd")
        add("text", text, x=_LEFT - 8, y=down(y) + 5, text_anchor="end", fill="#555")
    for x, text in list(chart.x_ticks.items())[:: 1 + len(chart.x_ticks) // 20]:
        add("text", text, x=across(x), y=down(0) + 22, text_anchor="middle", fill="#555")
    add("text", x_title, x=across((first + last) / 2), y=height - 10, text_anchor="middle", fill="#555")

    drawn.sort(key=lambda series: (series.ended, -series.stretches[-1][-1][1]))
    label_y = 0.0
    for position, series in enumerate(drawn):
        slot = int(series.style[1:])
        ink = colour(slot, dark=False)
        pen = {
            "stroke": ink,
            "stroke_width": 1.5 if series.ended else 2.5,
            "stroke_dasharray": _DASHES[slot % 3],
        }
        for stretch in series.stretches:
            add(
                "polyline",
                None,
                points=" ".join(f"{across(x)},{down(y)}" for x, y in stretch),
                fill="none",
                **pen,
            )
        end_x, end_y = series.stretches[-1][-1]
        add(
            "circle", cx=across(end_x), cy=down(end_y), r=4, stroke=ink, fill="white" if series.ended else ink
        )
        lowest = down(0) - _LABEL_HEIGHT * (len(drawn) - position - 1)
        label_y = max(label_y + _LABEL_HEIGHT, min(lowest, lowest if series.ended else down(end_y)))
        add("line", None, x1=across(last) + 12, x2=across(last) + 36, y1=label_y, y2=label_y, **pen)
        add(
            "text",
            f"{clip(series.name, 15).plain} {series.last_words}",
            x=across(last) + 42,
            y=label_y + 5,
            fill=ink,
        )
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"
