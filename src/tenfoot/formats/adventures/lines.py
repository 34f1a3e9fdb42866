"""The lines that every source is read into, and the paragraphs that they make."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from tenfoot.formats.adventures.vocabulary import FIGURE

Joint = Literal["paragraph", "line", "wrap"]
LineKind = Literal["prose", "heading", "item", "table", "code", "picture"]

PLAIN, BOLD, ITALIC = " ", "b", "i"
SOFT_HYPHEN = "\xad"
BULLET = re.compile(r"[•●○◦▪■□►▶▸▷➤➢→‣⁃◆◇♦❖✦★·»\ue000-\uf8ff] ?|[-*+–] (?=\D)")
NUMBERED = re.compile(r"\(?(\d{1,3})(?:[-–](\d{1,3}))?[.):](?: |$)")
PAGE_REFERENCE = re.compile(r"(?:(?:\. ?){4}|…{2}) ?\d{1,3}$")
"""The end of a line in a table of contents."""

_LIST_MARK = re.compile(rf"{NUMBERED.pattern}|\(?[a-h][.)] ")
_ENDS_SENTENCE = re.compile(r"""[.!?…][)\]"'”’»]*$""")
_NAMED_FIGURES = re.compile(rf"[\dA-Z][^:.,;]{{1,40}}(?:(?:, [A-Z][^:.,;]{{1,30}})?:|\.) {FIGURE}")
_FIGURES = re.compile(rf"{FIGURE}|[\d ]{{0,4}}[☐□❑]")
_TAKES_A_NUMBER = re.compile(r"(?i)(?:\b(?:rooms?|areas?|raum|page|level|see|to|in|at|of|from|and|or)|[,#])$")
_ENDS_NO_PARAGRAPH = re.compile(r" (?:an?|the|to|in|at|of|from|with|and|or|see)$")
_TAKES_A_HYPHEN = re.compile("well|half|self|ill|iron|long|one|two|three|four|five|six|eight|(?:twen|thir|for|fif)ty")
_KEY_WITHIN = re.compile(r"(?<=[.!?] )\(?\d{1,3}[a-z]?[.):]?(?= [A-Z]|$)")


@dataclass(slots=True)
class BookLine:
    text: str
    stress: str = ""
    """PLAIN, BOLD or ITALIC for each letter of the text."""
    kind: LineKind = "prose"
    joint: Joint = "paragraph"
    """How it follows the line before."""
    rank: float = 0
    """A heading's is above 0, and above those of the headings under it."""
    is_guess: bool = False
    """Whether it is taken for a heading only because it is short, or in capitals, or bold."""
    look: str = ""
    """How it begins, such as its font or its depth in a list. The rooms of a key begin alike."""
    targets: tuple[str, ...] = ()
    """What it links to, or the file of a picture."""
    note: str = ""
    """The name of the note that it is the title of."""

    def __post_init__(self) -> None:
        self.stress = self.stress.ljust(len(self.text))

    def part(self, start: int, stop: int | None = None) -> "BookLine":
        """Some of its letters, with no space at either end."""
        text = self.text[start:stop]
        start += len(text) - len(text.lstrip())
        text = text.strip()
        return replace(self, text=text, stress=self.stress[start : start + len(text)])


def ends_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-6:]))


def is_figures(text: str) -> bool:
    """Whether this begins as a stat block or a row of hit-point boxes does."""
    return bool(_FIGURES.match(text))


def names_figures(text: str) -> bool:
    """Whether this begins with a creature's name and its stat block."""
    return bool(_NAMED_FIGURES.match(text))


def joint_between(before: str, text: str, *, short: bool) -> Joint:
    """How a line follows another, by their words. `short`: its first word would have fitted on the line before."""
    finished = ends_sentence(before)
    if BULLET.match(text) and (finished or short or text[0] not in "-–+"):
        return "paragraph"
    if before[-1] in "☐□❑":
        return "line" if is_figures(text) or text[0] in "☐□❑" else "paragraph"
    if "☐" in text and is_figures(text):
        return "line"
    if PAGE_REFERENCE.search(before[-16:]):
        return "paragraph"
    if (finished or before[-1] == ":") and _LIST_MARK.match(text):
        return "paragraph"
    if before[-1] in f",{SOFT_HYPHEN}" or (text[0].islower() and not (short and finished)):
        return "wrap"
    if is_figures(text) and not NUMBERED.match(text):
        return "line" if short else "wrap"
    may_start_the_name = before[-1].isalpha() and not before.rpartition(" ")[2].islower()
    if names_figures(text) and not (may_start_the_name or _ENDS_NO_PARAGRAPH.search(before[-8:])):
        return "paragraph"
    return "paragraph" if short and not _ENDS_NO_PARAGRAPH.search(before[-8:]) else "wrap"


def parted_at_numbers(lines: Iterable[BookLine]) -> Iterator[BookLine]:
    """The lines, with each number that may be a key at the start of one, and each list's items apart."""
    awaited, before = None, ""
    for line in lines:
        found = NUMBERED.match(line.text)
        if found and int(found[1]) == awaited and not _TAKES_A_NUMBER.search(before[-8:]):
            line.joint = "paragraph"
        if line.joint == "paragraph":
            awaited = int(found[2] or found[1]) + 1 if found else None
        before = line.text
        keys = _KEY_WITHIN.finditer(line.text) if line.kind == "prose" and BOLD in line.stress else ()
        cuts = [key.start() for key in keys if line.stress[key.start() - 2 : key.start() + 1 : 2] == PLAIN + BOLD]
        if not cuts:
            yield line
            continue
        for start, stop in zip([0, *cuts], [*cuts, None], strict=True):
            yield replace(line.part(start, stop), joint="wrap" if start else line.joint)


def paragraphs_of(lines: Iterable[BookLine], spellings: frozenset[str] = frozenset()) -> list[BookLine]:
    """Each paragraph as one line. `spellings` are the book's words, which tell whether a hyphen belongs."""
    groups: list[list[BookLine]] = []
    for line in lines:
        if line.joint == "paragraph" or not groups:
            groups.append([])
        groups[-1].append(line)
    return [_joined(group, spellings) for group in groups]


def spellings_in(lines: Iterable[BookLine]) -> frozenset[str]:
    words = {word for line in lines for word in line.text.lower().split()}
    return frozenset(word.strip(".,;:!?()\"'“”") for word in words)


def _joined(lines: list[BookLine], spellings: frozenset[str]) -> BookLine:
    texts, stresses = [], []
    for line, after in zip(lines, [*lines[1:], None], strict=True):
        text = line.text.replace(SOFT_HYPHEN, "-")
        if after is None:
            gap = ""
        elif after.joint == "line":
            gap = "\n"
        elif text.endswith("-") and text[-2:-1].isalnum():
            gap = "" if after.text.split(" ", 1)[0] not in ("and", "or", "und", "oder") else " "
            text = text[:-1] if not gap and _is_one_word(line.text, after.text, spellings) else text
        else:
            gap = " "
        stress = line.stress[: len(text)]
        goes_on = after and gap == " " and stress[-1:] == after.stress[:1]
        texts.append(text + gap)
        stresses.append(stress + (stress[-1:] if goes_on else PLAIN * len(gap)))
    targets = tuple(target for line in lines for target in line.targets)
    return replace(lines[0], text="".join(texts), stress="".join(stresses), targets=targets)


def _is_one_word(before: str, after: str, spellings: frozenset[str]) -> bool:
    """Whether the hyphen that ends a line is there only because the line ends."""
    start, end = before[:-1].rsplit(" ", 1)[-1].lstrip('("“').lower(), re.split(r"\W", after, maxsplit=1)[0]
    if not (start.isalpha() and end.isalpha()) or (end[0].isupper() and not before[-2].isupper()):
        return False
    if start + end.lower() in spellings or before[-1] == SOFT_HYPHEN:
        return True
    return f"{start}-{end.lower()}" not in spellings and not _TAKES_A_HYPHEN.fullmatch(start)
