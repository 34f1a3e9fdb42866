"""The words by which the parts of an adventure are known. The commonest are also in other languages than English."""

import re


def _any_of(words: str) -> str:
    """A pattern for any of these. In each, an underscore stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


ROOM_WORD = _any_of("""rooms? areas? locations? chamber cavern cave cell crypt tomb vault building site zone hex
    encounter_area rm\\.? no\\. raum bereich salle pièce sala área stanza habitación""")
"""What may stand before a key."""

FIGURE = (
    r"(?:(?:AC|HD|HP|hp|THAC0|ATK|MV|ML|XP|STR|RK|Armou?r Class|Hit (?:Dice|Points)|Skill|SKILL|Stamina|Speed|Morale)"
    r":? ?[-+]?[\dd]|\d{1,3} (?:HP|hp|Hp|HD|Grit)\b)"
)
"""The start of a stat block."""

_PLACES = _any_of("""
    room chamber hall hallway corridor passage passageway tunnel cave cavern grotto crypt tomb vault cell cellar stair
    staircase stairway steps entrance entry exit gate gatehouse door doorway bridge pit shaft pool chasm alcove niche
    shrine temple chapel sanctum sanctuary altar library study laboratory lab kitchen pantry larder barrack armou?ry
    storeroom storage treasury throne lair den nest quarters bedroom bedchamber gallery courtyard yard garden tower
    attic basement foyer antechamber vestibule workshop forge prison jail stable cistern ledge balcony landing porch
    catacomb warren dormitory office lake clearing outside roof deck cabin hut wall floor ceiling
    observatory menagerie bath bathhouse belfry nave cloister refectory scriptorium mausoleum ossuary arena kennel
    lobby parlou?r nursery smithy cemetery graveyard sewer maze labyrinth terrace aerie jetty dock camp ruin
""")
_OTHER_PLACES = _any_of("""raum kammer halle saal keller höhle zimmer treppe tür türen gang gruft schrein salle couloir
    porte escalier grotte chambre sala puerta pasillo cueva stanza porta corridoio""")
PLACE = re.compile(rf"\b{_PLACES}s?\b|{_OTHER_PLACES}\b")
"""In lower case only, which is several times faster."""

_ONLY_A_PLACE = re.compile(rf"^(?:the )?(?:\S+ ){{0,2}}{_PLACES}$|^(?:the )?{_PLACES} of ")
"""Such as "Map room" or "Hall of legends", whatever its other words."""

KEY_HEADING = re.compile(r"(?i)\b(?:rooms|areas|locations|key|room descriptions|räume)$")
"""A heading that rooms come under."""

ENTRANCE = re.compile(r"(?i)(?:(?:the|der|main|front|cave|dungeon) ){0,2}(?:entrance|entry|eingang|entrée|entrada)\b")

DIE = re.compile(r"(?i)(?<![\w+])\d?[dw](\d{1,3}|%)(?!\w)")

_LISTS = _any_of("""wandering random rumou?rs? legends hooks (?:^|of_)contents$ index events omens quick_key summary
    people$ npcs$ characters$ factions$ personae villagers$ timeline goals$ objectives$ complications$ questions$
    procedures? encounters$ tables?$ gerüchte zufalls\\w+ inhalt\\w* rumeurs rencontres""")
LIST_HEADING = re.compile(rf"(?i)\b{_LISTS}\b")
"""A heading that numbered lines other than rooms come under."""

_BACK_MATTER = _any_of("""appendix appendices bestiary new_monsters? new_magic magic_items new_spells conclusion
    concluding aftermath afterwards? epilogue ending rewards awards credits licen[cs]e open_game handouts? pre-?gen\\w*
    anhang bestiarium annexe""")
BACK_MATTER = re.compile(rf"(?i)(?:the )?{_BACK_MATTER}\b")

CREDITS = re.compile(r"(?i)creative ?commons|\bCC[ -]BY\b|©|^(?:copyright|posted by|released under|licen[cs]ed under) ")
"""What the small print after a key has in it."""

_TOPICS = _any_of("""introduction intro background history overview synopsis about notes? readme monsters creatures
    stats stat_blocks npcs factions items spells maps? key general features running setup setting how what why who
    using referee\\S* gm\\S* dm\\S* experience adventure getting chapter part einleitung hintergrund""")
_TOPIC = re.compile(rf"(?i)(?:the |dungeon |area |room )?{_TOPICS}\b")

_OF_A_ROOM = _any_of("""treasures? loot traps? tactics developments? exits? doors? secrets? monsters? creatures?
    occupants? encounter description details? read.aloud features? hazards? clues? notes? schatz falle""")
ROOM_PART = re.compile(rf"(?i){_OF_A_ROOM}\W*$")
"""A heading that entries have within them."""

LETTERED = re.compile(r"(?:(?i:lair|section|part|area|cave|zone) )?([A-Z])(?:[.:)]| [-–—]) \S")
"""A heading such as "B. Goblin lair"."""


def names_a_place(text: str) -> bool:
    return bool(PLACE.search(text.lower()))


def is_about_the_book(heading: str) -> bool:
    """Whether this heads something that is no place, such as the background or a table."""
    if _ONLY_A_PLACE.search(heading[:200].lower()):
        return False
    return bool(_TOPIC.match(heading) or BACK_MATTER.match(heading) or LIST_HEADING.search(heading))
