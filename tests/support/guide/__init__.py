"""Each task of the guide, done in a browser. The trials check its words by these, and a script takes its pictures."""

import re

from tenfoot.web.guide import FOLDER


def controls_named_in(page):
    """A page's words in bold."""
    text = " ".join((FOLDER / page).read_text(encoding="utf-8").split())
    return set(re.findall(r"\*\*(.+?)\*\*", text))
