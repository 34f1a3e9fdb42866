"""Takes the marks of Markdown, Obsidian, Foundry and HTML out of a result, and keeps its words."""

import html
import re
from urllib.parse import unquote

from tenfoot.dice.inline import DICE

_BREAK = re.compile(r"(?i)</?(?:p|br|div|li|[uo]l|h[1-6r]|t[dhr]|table|tbody|thead|section|blockquote)\b[^<>]{0,500}>")
_TAG = re.compile(
    r"(?i)</?(?:[abisu]|em|strong|span|su[bp]|small|code|mark|font|img)\b[^<>]{0,500}>|<!--[^<]{0,500}?-->"
)
_EMPHASIS = re.compile(r"(\*\*|==)(?=\S)(.{1,500}?) ?\1|(?<![\w\\])(__|[*_])(?=[^\s*_])([^*_]{1,500})(?<=\S)\3(?!\w)")
_ESCAPE = re.compile(r"\\([\\`*_\[\]()#+.|<>~-])")
_TYPESET = str.maketrans(
    {"\u00ad": "", "\u200b": "", "\ufeff": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)

# Hand-typed inline rolls often have a bracket too few, or of the wrong kind.
_INLINE_ROLL = re.compile(
    rf"[\[{{]{{2}} ?(?:/[a-z]{{1,12}} )?({DICE}|[0-9]{{1,4}}(?= ?\]))( [a-z]+)?"
    r"(?: ?(?:#|\[|[a-z]+=)[^\]]{0,80})? ?[\]}]{1,3}(?:\{([^{}]{0,200})\})?"
)
_DICE_CODE = re.compile(r"`dice(?:-mod|[+-])?: ?([^`]{1,300})`")
_ENCOUNTER_CODE = re.compile(r"`encounter: ?([^`]{1,300})`")
"""Obsidian's initiative tracker, as in `encounter: 2d4: Kobold`."""
_ROLLED_LINK = re.compile(
    r"(?:(?P<times>[0-9]{1,2})d? ?|[0-9]*d[0-9]+ ?)?"
    r"(?:\[\[(?P<wiki>[^\[\]]+)\]\]|\[[^\[\]]*\]\((?P<address>[^()\[\]]+)\))(?P<block>\^[\w-]+)?"
)
_DICE_TWICE = re.compile(r"(?<!\w)([0-9]{0,3}d[0-9]{1,4}(?: ?[-+] ?[0-9]{1,4})?) \(\1\)")
"""A roller's dice, followed by the same for those who read the note without it."""
_DOCUMENT = re.compile(r"[@&][A-Z]\w{1,20}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_WIKILINK = re.compile(r"!?\[\[([^\[\]|]{1,300})(?:\|([^\[\]]{0,300}))?\]\](\^[\w-]{1,100})?")
_LINK = re.compile(r"(!?)\[([^\[\]]{0,300})\]\((<[^<>]{1,300}>|[^()\s]{0,300}[#.^/][^()\s]{0,300})(?: \"[^\"]*\")?\)")


def squeezed(text: str) -> str:
    """The text with single spaces, and without a typesetter's ligatures and unseen marks."""
    return " ".join((text if text.isascii() else text.translate(_TYPESET)).split())


def without_html(text: str) -> str:
    """The text without the tags that only style it. Any other tag stays, as the words that it is."""
    if "<" not in text and "&" not in text:
        return text
    # Python refuses a character reference of thousands of digits.
    return re.sub(r"&#?\w{1,10};", lambda found: html.unescape(found[0]), _TAG.sub("", _BREAK.sub(" ", text)))


def unstyled(text: str) -> str:
    """The text without bold and italics. Its links stay, since they may call a table."""
    if re.search("[*_=]", text):
        for _ in range(2):  # One style may lie inside another.
            text = _EMPHASIS.sub(lambda found: found[2] or found[4], text)
    return squeezed(_ESCAPE.sub(r"\1", text))


def unlinked(text: str) -> tuple[str, list[str]]:
    """The words alone, with inline rolls as plain dice, and the id or heading that each link leads to."""
    targets: list[str] = []
    if not re.search(r"[\[{`#]", text):
        return squeezed(text), targets

    def document(found: re.Match[str]) -> str:
        target = found[1].split(" ")[0].rpartition(".")[2] if "." in found[1] else found[1]
        targets.append(target)
        return found[2] or target

    def wikilink(found: re.Match[str]) -> str:
        target = re.split("[#^]", found[1] + (found[3] or ""))[-1]
        targets.append(target)
        return found[2] or target.rpartition("/")[2]

    def link(found: re.Match[str]) -> str:
        if not re.search("[#^]", found[3]):
            return found[2]
        targets.append(unquote(re.split("[#^]", found[3].strip("<>"))[-1]))
        return found[2] or targets[-1]

    text = _DICE_CODE.sub(_dice_code, text)
    text = _ENCOUNTER_CODE.sub(lambda found: found[1].replace(": ", " "), text)
    text = _INLINE_ROLL.sub(_inline_roll, text)
    text = _LINK.sub(link, _WIKILINK.sub(wikilink, _DOCUMENT.sub(document, text)))
    text = squeezed(re.sub(r"`|\[\^\w{1,20}\]", "", text).replace(" ### ", ": "))
    return _DICE_TWICE.sub(r"\1", text), targets


def rolls_on_a_link(text: str) -> bool:
    """Whether it has Obsidian's dice roller roll on a table, where a plain link may only point to a page."""
    return any(_ROLLED_LINK.match(code) for code in _DICE_CODE.findall(text))


def _dice_code(found: re.Match[str]) -> str:
    """What Obsidian's dice roller rolls, without its options: dice, or a wikilink to a table."""
    link = _ROLLED_LINK.match(found[1])
    if not link:
        return found[1].partition("|")[0]
    target = unquote(link["wiki"] or link["address"]).strip("<>") + (link["block"] or "")
    return f"[[{target}]]" if link["times"] in (None, "1") else f"roll {link['times']} times on [[{target}]]"


def _inline_roll(found: re.Match[str]) -> str:
    dice, label = found[1] + (found[2] or ""), found[3] or ""
    if "/damage " in found[0] and not found.string.startswith(" damage", found.end()):
        label = label or "damage"
    return label if re.search(DICE, label) else f"{dice} {label}".strip()
