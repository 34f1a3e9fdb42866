"""What every kind of file is read into, and how that becomes a bestiary."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import BadFile
from tenfoot.model.amounts.armour import WORST_DESCENDING
from tenfoot.model.monsters import MAX_LEVEL, Monster
from tenfoot.model.stat_blocks.armour_class_games import Habits, is_basic_fantasy
from tenfoot.model.stat_blocks.finding import Fields
from tenfoot.model.stat_blocks.movement import Rate
from tenfoot.model.stat_blocks.powers import Trait
from tenfoot.model.stat_blocks.reading import MAX_TEXT, monster_from
from tenfoot.words import count, harmless

MAX_MONSTERS = 20_000
MAX_NOTES = 200
_LONGEST_NAME = 200
_MOST_TRAITS = 100
_WELL_KNOWN_UNDEAD = "(?i)skeleton|zombie|ghoul|ghast|wight|wraith|mummy|spect(?:re|er)|vampire|lich|ghost"
_SMALL_WORDS = frozenset({"of", "the", "and", "or", "in", "a", "an", "with", "on", "to"})


class Bestiary(Struct, frozen=True):
    monsters: tuple[Monster, ...]
    """In the order of the file."""
    notes: tuple[str, ...] = ()
    """On all that was doubtful or skipped."""


class MonsterEntry(Struct, gc=False):
    """What a file says of one monster, sorted but not yet understood."""

    name: str
    place: str
    fields: Fields
    printed: str
    paragraphs: list[str] = []
    traits: list[Trait] = []
    doubts: list[str] = []


def bestiary_of(name: str, entries: Iterable[MonsterEntry], notes: list[str]) -> Bestiary:
    """`notes` may grow while the entries are read."""
    found = []
    for entry in entries:
        found.append(entry)
        check_count(name, len(found))
    habits = habits_of([entry.fields for entry in found])
    _spell_out_undead(found, notes)
    monsters = tuple(_monster(entry, habits, notes) for entry in found)
    return Bestiary(monsters, tuple(notes))


def check_count(name: str, monsters: int) -> None:
    if monsters > MAX_MONSTERS:
        raise BadFile(f"{name}: it has more than the limit of {MAX_MONSTERS:,} monsters. Split it up.")


def finished(name: str, bestiary: Bestiary) -> Bestiary:
    """The bestiary with its last notes. One with no monsters is refused."""
    notes = [harmless(note) for note in bestiary.notes[:MAX_NOTES]]
    if not bestiary.monsters:
        mend = 'Give each a name and a stat block, such as "Ogre: AC 5 [14], HD 4+1", or columns such as Name, AC, HD.'
        raise BadFile(" ".join([f"{name}: no monsters were found in it.", *notes[:3], mend]))
    if more := len(bestiary.notes) - len(notes):
        notes.append(f"There are {more:,} more notes.")
    names = Counter(monster.name.casefold() for monster in bestiary.monsters)
    if repeated := [name for name, times in names.items() if times > 1]:
        notes.append(f"More than one monster is called {'; '.join(repeated[:10])}{'; …' if repeated[10:] else ''}.")
    return replace(bestiary, notes=tuple(notes))


def habits_of(blocks: list[Fields]) -> Habits:
    """A figure that could be read two ways is read as the rest of the book's are."""
    armour = [found[1] for fields in blocks if (found := re.match(r"([0-9]+)(?![0-9]| ?[\[(/] ?[0-9])", _ac(fields)))]
    counts_up = 3 * sum(int(figure) > WORST_DESCENDING for figure in armour) > len(armour) > 2
    moves = [int(move) for fields in blocks if re.fullmatch("[0-9]{1,3}", move := fields.get("move", ""))]
    rate: Rate = ""
    if 2 * sum(move < 30 and not move % 3 for move in moves) > len(moves):
        rate = "tens of feet"
    elif counts_up and 2 * sum(is_basic_fantasy(fields, counts_up) for fields in blocks) > len(blocks):
        rate = "feet a round"
    return Habits(counts_up, rate)


def _spell_out_undead(entries: list[MonsterEntry], notes: list[str]) -> None:
    """A type of U may be a type of treasure, so it means undead only if most that have it are well-known undead."""
    coded = [entry for entry in entries if entry.fields.get("type") in ("U", "u")]
    if 2 * sum(bool(re.search(_WELL_KNOWN_UNDEAD, entry.name)) for entry in coded) > len(coded):
        notes.append(f"The type U was taken to mean undead, for {count(len(coded), 'monster')}.")
        for entry in coded:
            entry.fields["type"] = "undead"


def _ac(fields: Fields) -> str:
    return fields.get("ac", "")[:20]


def _monster(entry: MonsterEntry, habits: Habits, notes: list[str]) -> Monster:
    doubts = list(entry.doubts)
    name = _ordinary(" ".join(entry.name.split())[:_LONGEST_NAME])
    text = "\n".join(entry.paragraphs)
    traits = [_cut(trait) for trait in entry.traits[:_MOST_TRAITS]]
    if traits != entry.traits or max(len(text), len(entry.printed)) > MAX_TEXT:
        doubts.append(f"its words were cut at the limit of {MAX_TEXT:,} characters or {_MOST_TRAITS} powers")
    monster = monster_from(entry.fields, entry.printed, text[:MAX_TEXT], traits, habits, doubts, name=name)
    level = monster.level or _guessed_level(monster, doubts)
    notes += [f"{name} ({entry.place}): {doubt}." for doubt in doubts]
    return replace(monster, name=name, level=level)


def _cut(trait: Trait) -> Trait:
    fits = len(trait.name) <= _LONGEST_NAME and len(trait.text) <= MAX_TEXT
    return trait if fits else Trait(trait.name[:_LONGEST_NAME], trait.text[:MAX_TEXT])


def _guessed_level(monster: Monster, doubts: list[str]) -> int:
    if monster.challenge:
        return monster.challenge
    if challenge := re.search(r"(?m)^(?:Challenge|CR) ([0-9]{1,2})", monster.text):  # It may stand below the block.
        return min(max(int(challenge[1]), 1), MAX_LEVEL)
    level = min(max(round(monster.figures.get("hp", 0) / 4.5), 1), MAX_LEVEL)
    doubts.append(f"it has no hit dice or level, so level {level} is a guess")
    return level


def _ordinary(name: str) -> str:
    """A name in capitals, written as names usually are."""
    name = harmless(name)
    if not name.isupper():
        return name

    def word(found: re.Match[str]) -> str:
        lowered = found[0].lower()
        return lowered if found.start() and lowered in _SMALL_WORDS else lowered.capitalize()

    return re.sub(r"(?<!\w)(?!HD\b)[^\W\d_]+(?:['’][^\W\d_]+)?", word, name)
