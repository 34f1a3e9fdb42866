"""The monsters whose stat blocks a book gathers outside its rooms, and how a name in a room finds one."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.contents.blocks import NamedBlock, read_label
from tenfoot.formats.adventures.contents.mentions import chief_word
from tenfoot.formats.adventures.contents.vocabulary import ROLES, VAGUE_KINDS
from tenfoot.formats.adventures.key import Paragraph
from tenfoot.formats.bestiaries import parse_bestiary
from tenfoot.model.monster_index import MonsterIndex
from tenfoot.model.monsters import Monster

_MAY_HAVE_FIGURES = r"(?i)\b(?:ac|hd|hp|armou?r class|hit dice|hit points|stamina|grit)\b"


class BookMonsters:
    def __init__(self, gathered: Sequence[Monster], in_rooms: Sequence[Monster] = ()) -> None:
        """Each has its name. Of two with one name the first is meant."""
        self.gathered = {monster.name.lower(): monster for monster in reversed(gathered)}
        self._index = MonsterIndex([*gathered, *in_rooms])
        self._of_kind: dict[str, list[Monster]] = {}
        for monster in self.gathered.values():
            self._of_kind.setdefault(chief_word(monster.name), []).append(monster)

    def stats_for(self, name: str) -> Monster | None:
        """A war boar has the block of "Boar", a slug that of the only slug, and an orc guard that of "Orc"."""
        words = name.split()
        shorter = [" ".join(words[at:]) for at in range(len(words))]
        shorter += [" ".join(words[:-1])] if chief_word(name) in ROLES else []
        found = next(filter(None, map(self._index.find, shorter)), None)
        alike = self._of_kind.get(name.lower(), [])
        if not found and len(alike) == 1 and name not in ROLES | VAGUE_KINDS:
            found = alike[0]
        return replace(found, name="") if found else None


def blocks_laid_out(heading: str, paragraphs: Iterable[Paragraph]) -> Iterator[NamedBlock]:
    """The stat blocks of a part that is laid out as a bestiary is: under headings, or in a grid."""
    text = "\n\n".join(map(_as_markdown, paragraphs))
    if not re.search(_MAY_HAVE_FIGURES, text):
        return
    try:
        monsters = parse_bestiary("", f"# {heading}\n\n{text}".encode(errors="replace")).monsters
    except BadFile:
        return
    for monster in monsters:
        name, number, wandering = read_label(monster.name)
        if name:
            yield NamedBlock(name, number, number != "1", replace(monster, name=""), wandering=wandering)


def _as_markdown(paragraph: Paragraph) -> str:
    return f"## {paragraph.text}" if paragraph.kind == "heading" else paragraph.text
