"""Reads a trap from its line in the key. Each game that donjon serves words them its own way."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.model.dungeon import Trap, TrapEffect
from tenfoot.model.effects import HarmKind

MAX_READ = 400
"""Donjon's lines are short. Reading no further keeps the patterns quick on any text."""


class _Family(NamedTuple):
    """What a name says of a trap, for the games that give nothing but the name."""

    words: str
    harm: HarmKind
    text: str
    tell: str
    damage: str = ""
    condition: str = ""


# The first that fits is taken, so an acid arrow is acid and a falling cage is a cage.
_FAMILIES = (
    _Family("false", "physical", "Something clicks, and that is all.", "A wire shows."),
    _Family("one-way", "physical", "The door will not open from the far side.", "The hinges are on a spring."),
    _Family("teleport", "magical", "The world blinks, and is somewhere else.", "Footprints stop short here."),
    _Family("sleep", "poison", "A sweet vapour rises.", "A rat lies here, snoring.", condition="asleep"),
    _Family("blinding", "poison", "A stinging mist bursts out.", "The air makes the eyes water.", condition="blinded"),
    _Family("gas|vapou?r|fumes|mist|fog", "poison", "Gas hisses out.", "Dead moths litter the floor.", "2d6"),
    _Family("contact|smeared", "poison", "It is slick with poison.", "Something has an oily sheen.", "1d6"),
    _Family("acid", "environmental", "Acid sprays out.", "The stone is pitted and eaten.", "2d4"),
    _Family("fire|flam|burn", "magical", "Flame roars out.", "The stone is scorched.", "1d6"),
    _Family("lightning|electri|shock", "magical", "Lightning cracks.", "Hair stands on end here.", "2d6"),
    _Family("rune|symbol|glyph|magic", "magical", "A sigil flares.", "Faint lines are cut in the stone.", "1d6"),
    _Family(r"net\b", "physical", "A weighted net drops.", "Cords run up the wall.", condition="entangled"),
    _Family("cage", "physical", "Bars crash down.", "A square is scored in the floor.", condition="confined"),
    _Family("trip", "physical", "A chain snaps tight.", "A groove runs along the floor.", "1d2"),
    _Family(r"pit\b|chute|trapdoor", "environmental", "The floor gives way.", "The floor rings hollow.", "1d6"),
    _Family("blade|scyth|pendulum|axe", "physical", "A blade swings.", "A thin slot runs through the stone.", "2d6"),
    _Family("needle", "physical", "A needle stabs out.", "There is a pinhole where none is needed.", "1d4"),
    _Family("arrow|dart|spear|javelin|bolt", "physical", "Something shoots out.", "Small holes dot the wall.", "1d6"),
    _Family("block|brick|ceiling|rock|boulder", "physical", "Stone crashes down.", "Grit trickles from above.", "2d6"),
)
_DECOY = "wire trigger"
_UNKNOWN = _Family("", "physical", "", "", "1d6")

_DICE = r"\b([1-9][0-9]?d[1-9][0-9]?(?:\+[0-9]{1,3})?|[1-9][0-9]{0,2})"
_DAMAGE = re.compile(rf"{_DICE} (?:(\w+) )?damage")
_CONDITION = re.compile(r"\bbecomes? (\w{1,30})(?: \([^()]*\))?( for \w{1,8} \w{1,10})?")
_TO_HIT = re.compile(r"\+([0-9]{1,2}) (?:to hit|melee|ranged|vs\b)")
# A 10-foot square holds only whoever leads. A radius or a cone takes in the party.
_WIDE = re.compile(r"all targets (?![^,;]*\b10 ft\. square)")
_FIGURES = re.compile(r"(?i)\bDC [0-9]|\bsave or\b|[0-9] (?:\w+ )?damage\b")
_UNEARTHLY = ("force", "necrotic", "psychic", "radiant")
_SMALL_WORDS = ("a", "and", "from", "in", "of", "the", "with")


def is_trap(line: str) -> bool:
    """Whether a corridor's feature is a trap. Scenery is a sentence, where a trap has figures or a title."""
    words = [word for word in _title(line).split() if word not in _SMALL_WORDS]
    titled = not any(word[0].islower() for word in words)
    return titled or words[-1].lower() == "trap" or bool(_FIGURES.search(line[:MAX_READ]))


def trap_in(line: str) -> Trap:
    title = _title(line)
    name, terms = title.lower() or "trap", line[len(title) : MAX_READ].lower()
    family = next((family for family in _FAMILIES if re.search(rf"\b(?:{family.words})", name)), _UNKNOWN)
    # Players are told the name, so a decoy must pass for a real trap.
    shown = _DECOY if family.words == "false" else name
    return Trap(shown, effect=_effect(name, terms, family), tell=family.tell)


def _effect(name: str, terms: str, family: _Family) -> TrapEffect:
    blows = _DAMAGE.findall(terms)
    # A dart's own damage is dice, and its poison's is a flat number.
    damage = [dice for at, (dice, _) in enumerate(blows[:2]) if not at or dice.isdigit()]
    lasting, to_hit = _CONDITION.search(terms), _TO_HIT.search(terms)
    effect = TrapEffect(
        text=family.text,
        harm="poison" if "poison" in name + terms else family.harm,
        damage=_summed(damage),
        attack=int(to_hit[1]) if to_hit else 0,
        deadly="save or die" in terms,
        condition=lasting[1] + (lasting[2] or "") if lasting else "",
        everyone=bool(_WIDE.search(terms)),
    )
    if any(kind in _UNEARTHLY for _, kind in blows):
        effect = replace(effect, harm="magical")
    if not (blows or lasting or effect.deadly):
        effect = replace(effect, damage=family.damage, condition=family.condition)
    if not (effect.damage or effect.condition or effect.deadly) or (blows and "; one target" in terms):
        return replace(effect, defence="none")
    halves = effect.damage and ("half" in terms or effect.deadly or not (to_hit or "save or" in terms))
    return replace(effect, defence="halves" if halves else "avoids")


def _summed(amounts: list[str]) -> str:
    """Dice and flat numbers as one expression."""
    terms = "+".join(amounts).split("+") if amounts else []
    flat = sum(int(term) for term in terms if term.isdigit())
    parts = [term for term in terms if not term.isdigit()]
    if flat:
        parts.append(str(flat))
    return "+".join(parts)


def _title(line: str) -> str:
    return re.split("[:;(]", line[:100])[0].strip()
