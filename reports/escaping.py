"""Keep users' text as text, in each place that it is shown."""

import re

# Controls other than the line feed and the tab, line separators, and overrides of writing direction.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#$^&%=]|(?<=:)/(?=/)|(?<=www)\.")
_MARKDOWN_LINE = re.compile(r"^([ \t]*[0-9]*)([-+.)])", re.MULTILINE)


def visible(text: str) -> str:
    """Spell out control characters, as JSON does, so that no terminal acts on them."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def markdown(text: str) -> str:
    """Inert in CommonMark, GitHub's Markdown and Obsidian's: no link, tag, heading, list or formula."""
    lines = "\n".join(line.strip() for line in visible(text).split("\n"))
    return _MARKDOWN_LINE.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", lines))
