"""The patterns of what may hold any character in TOML: strings and comments."""

# An unclosed string runs to the end of its line or of the text, so these never backtrack on broken input.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
COMMENT = r"#[^\r\n]*+"
