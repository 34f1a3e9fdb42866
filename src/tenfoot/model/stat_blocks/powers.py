"""Reads a monster's powers. One gets effects only if they say all that its words do, and is otherwise only words."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tenfoot.model.effects import (
    AlarmEffect,
    Effect,
    FleeEffect,
    HarmEffect,
    ParalyseEffect,
    SummonEffect,
    SurpriseEffect,
)
from tenfoot.model.monsters import Power
from tenfoot.model.stat_blocks.attacks import Routine
from tenfoot.model.stat_blocks.numbers import AMOUNT, dice_of
from tenfoot.model.stat_blocks.sentences import CONDITION, MONSTER, has_any, said_of, sentences_with, with_name_marked
from tenfoot.words import capital, singular

_POISON, _PARALYSIS = ("poison", "venom"), ("paraly",)
_FLEEING, _CALLING = ("flee", "runs away", "run away"), ("for help", "the alarm", "summons")
_IN_PROSE = {
    "Paralysis": _PARALYSIS,
    "Poison": _POISON,
    "Surprise": ("surpris",),
    "Flees": _FLEEING,
    "Call for help": _CALLING,
}
"""The powers that are looked for in a description, each with the words that show it."""
_CUES = tuple(cue for cues in _IN_PROSE.values() for cue in cues)

_QUALIFIED = r"[-+][0-9]\b(?! turns)|\b(?:not|never|bonus|penalty|no sav\w+|half|if|unless|slow\w*|per|each|every)\b|%"
_DEADLY = r"(?:causes death|or die|or be killed|or death)(?: \(save (?:vs\.?|versus) poison\))?\W*$"
_WHEN_HURT = r"(?:if|when|once|as soon as) (?:it is |they are )?(?:first )?(?:hurt|wounded|injured|damaged)"
_FLEES = rf"\b(?:flees?|runs? away) {_WHEN_HURT}\W*$"
_CALLS = (
    r"\b(?:(?:call|shout|scream|howl|cry|crie)s? for help|(?:raise|sound)s? the alarm|"
    rf"summons (?P<number>{AMOUNT}|[1-9]) (?P<monster>[a-z]+(?: [a-z]+)?))"
    rf" (?:(?P<hurt>{_WHEN_HURT})|on sight|at once|when (?:met|encountered))\W*$"
)
_CHANCE = r"(?:on (?:an? )?(?:roll of )?1 ?[-–] ?([2-5])|(?:on )?(?:an? )?([2-5])[- ]in[- ]6)\b"
_SURPRISES = rf"\bsurpris(?:es?|ing):?(?: [a-z]+){{0,2}} {_CHANCE}"
_NOT_ALWAYS = rf"{CONDITION}|\b(?:surprised|only|in(?![- ]6| dungeons)|on (?:an? |1)?d(?!6))\b"
_NOT_BY_A_HIT = r"(?i)\b(?:gaze|breath|cloud|spit|spray|see|eat|drink)"
_WHAT_A_HIT_DOES = r"\b(?:sav|caus|dc\b|for\b|paraly[sz]e|[0-9])"
_OF_A_HIT = frozenset({
    "a", "an", "the", "its", "their", "any", "anyone", "those", "who", "that", "is", "are", "be", "must", "make", "on",
    "by", "of", "or", "and", "with", "living", "creature", "victim", "target", "character", "foe", "opponent",
    "successful", "attack", "hit", "bite", "sting", "claw", "tentacle", "touch", "bitten", "stung", "struck", "touched",
    "poison", "poisonous", "venom", "venomous", "paralysis", "deadly",
})  # fmt: skip
"""All the words that may lead up to what its hit does. Any other may bring in another creature or another cause."""
_OTHERS = ("prey", "victim", "minion", "servant", "spawn", "mount", "steed", "pet", "thrall", "follower", "companion")


class Trait(NamedTuple):
    """Something that a book says of a monster under a name, as in "Poison: causes death"."""

    name: str
    text: str

    @property
    def is_of_others(self) -> bool:
        """Whether it is named for other creatures, which a sentence with no subject may then be about."""
        return self.name.lower().rpartition(" ")[2].removesuffix("s") in _OTHERS


def powers_of(monster: str, routine: Routine, traits: Sequence[Trait], description: str) -> tuple[Power, ...]:
    """`monster` is its name, by which a sentence may speak of it."""
    powers = [power for trait in traits for power in _with_effects(monster, trait, routine) or [_as_words(trait)]]
    for trait in _in_prose(description, powers):
        powers += _with_effects(monster, trait, routine)
    for rider in _riders(routine):
        if not any(rider.name.lower()[:5] in power.name.lower() for power in powers):
            powers += _with_effects(monster, rider, routine) or [_as_words(rider)]
    if routine.others:
        powers.append(Power(name="Other attacks", text=routine.others))
    return tuple(powers)


def traits_listed(special: str) -> list[Trait]:
    """The traits in a field such as "Poison (2), BloodDrain". One that is a sentence stays whole."""
    items = [item.strip() for item in re.split(r"[,;](?![^()]{0,60}\))", special) if item.strip(" -–—.")]
    if any(len(item.split()) > 3 or len(item) > 40 for item in items):
        return [Trait("Special", special)]
    names = (re.sub("(?<=[a-z])[A-Z](?=[a-z])", lambda letter: f" {letter[0].lower()}", item) for item in items)
    return [Trait(capital(name), "") for name in names if name.lower() not in ("none", "nil")]


def _as_words(trait: Trait) -> Power:
    return Power(name=trait.name, text=trait.text)


def _in_prose(description: str, known: list[Power]) -> list[Trait]:
    """What a description says of each power that has no trait of its own."""
    names = " ".join([power.name for power in known])
    sought = {name: cues for name, cues in _IN_PROSE.items() if not has_any(names, cues)} if known else _IN_PROSE
    sentences = sentences_with(description, chain(*sought.values()))
    if not sentences:
        return []
    found = {name: [one for one in sentences if has_any(one, cues)] for name, cues in sought.items()}
    return [Trait(name, " ".join(words)) for name, words in found.items() if words]


def _riders(routine: Routine) -> Iterator[Trait]:
    for blow in routine.blows:
        for rider in blow.riders:
            name = re.split("[:,;]", rider)[0][:60].strip()
            yield Trait(capital(name), rider if name != rider else f"On a hit: {blow.words}")


def _with_effects(monster: str, trait: Trait, routine: Routine) -> list[Power]:
    """The powers that say a trait with effects. There are none if there is any doubt."""
    words = f"{trait.name}: {trait.text}".lower()
    if not has_any(words, _CUES):
        return []
    power, text = _as_words(trait), trait.text.lower() or trait.name.lower()
    for cues, effect_of in ((_POISON, _poison), (_PARALYSIS, _paralysis)):
        attacks = _attacks_with(cues, trait, routine) if has_any(trait.name, cues) else []
        if attacks and (effect := effect_of(words)) and _is_of_its_hit(monster, text, routine):
            return [replace(power, effects=(effect,), attack=name) for name in attacks]
    if "surpris" in words and (chance := _surprise(monster, trait)):
        return [replace(power, on="encounter", chance=chance, effects=(SurpriseEffect(),))]
    if not has_any(text, _FLEEING + _CALLING):
        return []
    if said_of(monster, _FLEES, text) and not trait.is_of_others:
        return [replace(power, on="hurt", effects=(FleeEffect(),))]
    if call := said_of(monster, _CALLS, text):
        moment: Literal["hurt", "encounter"] = "hurt" if call["hurt"] else "encounter"
        helpers = SummonEffect(singular(call["monster"]), dice_of(call["number"])) if call["monster"] else None
        return [replace(power, on=moment, once=True, effects=(helpers or AlarmEffect(),))]
    return []


def _attacks_with(cues: tuple[str, ...], trait: Trait, routine: Routine) -> list[str]:
    """The names of the attacks that a power follows: one empty name for all, and none if that is not known."""
    names = [blow.name for blow in routine.blows if has_any(" ".join(blow.riders), cues)]
    if names and len(names) == len(routine.blows):
        return [""]
    if names:
        return list(dict.fromkeys(names)) if all(names) else []
    is_only_attack = len(routine.blows) == 1 and not routine.others
    is_of_a_hit = " " not in trait.name and not re.search(_NOT_BY_A_HIT, trait.text)
    return [""] if is_only_attack and is_of_a_hit else []


def _is_of_its_hit(monster: str, text: str, routine: Routine) -> bool:
    """Whether the first sentence with a save or a time is about the monster's own hit, and whoever takes it."""
    sentences = re.split(r"\. (?<!vs\. )", text[:1000])
    sentence = next((one for one in sentences if has_any(one, ("sav", "turn", "dc "))), "")[:400]
    does = re.search(_WHAT_A_HIT_DOES, sentence)
    if not does or re.search(r"\b(?:turns?|paraly[sz]ed) (?:by|when)\b", sentence):
        return False
    before = sentence[: does.start()]
    if _are_of_a_hit(before, routine):
        return True
    by_it = rf"\bby (?:it|them|(?:an? |the )?{MONSTER}(?:['’]s?)?)|{MONSTER}['’]s?"
    return _are_of_a_hit(re.sub(by_it, "", with_name_marked(monster, before)), routine)


def _are_of_a_hit(words: str, routine: Routine) -> bool:
    attacks = " ".join([blow.name for blow in routine.blows]).split()
    others = [word.removesuffix("s") for word in set(re.findall(r"\w+", words)) - _OF_A_HIT]
    return all(word in _OF_A_HIT or word in attacks for word in others)


def _poison(words: str) -> Effect | None:
    if not re.search(r"\bsav(?:e|ing)\b|\bdc [0-9]", words) or re.search(_QUALIFIED, words):
        return None
    if re.search(_DEADLY, words) and not re.search(r"\b(?:turns?|rounds?|hours?|days?)\b", words):
        return HarmEffect(kind="poison", defence="avoids", deadly=True)
    hurt = re.search(rf"\bor (?:take |suffer )?({AMOUNT}) (?:points of )?damage\W*$", words)
    damage = dice_of(hurt[1]) if hurt else ""
    return HarmEffect(damage, kind="poison", defence="avoids") if damage else None


def _paralysis(words: str) -> Effect | None:
    lasts = re.search(rf"(?=[0-9d])({AMOUNT}|\b[1-9][0-9]?) turns?\b", words)
    turns = dice_of(lasts[1]) if lasts else ""
    if not lasts or not turns or re.search(_QUALIFIED, words[: lasts.end()] + _rest_of_sentence(words, lasts.end())):
        return None
    elves_are_spared = re.search(r"\belves\b[^.]{0,60}\b(?:unaffected|immune)", words)
    return ParalyseEffect(turns, spares="elf" if elves_are_spared else "")


def _rest_of_sentence(words: str, start: int) -> str:
    return re.split(r"\. (?<!vs\. )", words[start:], maxsplit=1)[0]


def _surprise(monster: str, trait: Trait) -> int:
    """Its chance in 6, if it always has that chance."""
    for sentence in (trait.text or trait.name).lower().split(". "):
        if re.search(_NOT_ALWAYS, sentence):
            continue
        found = re.match(_CHANCE, sentence) if trait.name.lower() == "surprise" else None
        found = found or said_of(monster, _SURPRISES, sentence.strip())
        if found and not trait.is_of_others:
            return int(found[1] or found[2])
    return 0
