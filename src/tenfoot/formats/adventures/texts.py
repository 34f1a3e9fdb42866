"""Reads text into lines, whether it is Markdown or plain."""

import re

from tenfoot.formats.adventures.letters import tidied
from tenfoot.formats.adventures.lines import BookLine
from tenfoot.formats.adventures.markdown import is_markdown, lines_in_markdown, split_front_matter
from tenfoot.formats.adventures.openings import opening_of
from tenfoot.formats.adventures.plain_text import lines_in_text, mark_headings


def read_lines(text: str) -> tuple[str, list[BookLine]]:
    """The title that its front matter gives, if any, and its lines."""
    text = tidied(re.sub(r"\r\n?", "\n", text))
    title, properties, rest = split_front_matter(text)
    is_plain = not is_markdown(rest)
    lines = lines_in_text(rest) if is_plain else lines_in_markdown(rest)
    if is_plain or all(line.is_guess or line.kind != "heading" for line in lines):
        mark_headings(lines)
    # The properties are kept, under the title if there is one, so that they make no section of their own.
    under = int(bool(lines) and lines[0].kind == "heading" and not opening_of(lines[0]))
    return title, [*lines[:under], *properties, *lines[under:]]
