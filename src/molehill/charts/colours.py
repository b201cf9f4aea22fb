"""The candidates' colours. Labels always back them up, since twelve colours cannot suit every eye."""

ON_DARK = (
    "#56b4e9", "#ff9f1c", "#2ec4a0", "#f28ac2", "#f0e442", "#9d8cff",
    "#ff6b5b", "#a6e8f0", "#9acd5a", "#d9b38c", "#5b8def", "#e6c9ff",
)  # fmt: skip
ON_LIGHT = (
    "#0072b2", "#c25e00", "#00805e", "#b83a86", "#857400", "#5b3fd0",
    "#c62828", "#00798c", "#4a7a12", "#7a4a21", "#1a3a9c", "#8a4fa8",
)  # fmt: skip
# A command cannot know the terminal's background, so these are of middle brightness.
ON_EITHER = (32, 166, 36, 169, 136, 99, 160, 37, 70, 130, 27, 133)


def colour(index: int, dark: bool) -> str:
    """The colour of the candidate at `index` in the cast, for a dark or a light background."""
    return (ON_DARK if dark else ON_LIGHT)[index % len(ON_DARK)]


def style_of(index: int) -> str:
    """The style, as molehill.text names it, of the candidate at `index` in the cast."""
    return f"c{index % len(ON_DARK)}"
