"""Reads what a monster is from what is said of it: undead, silent, or proof against something."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenfoot.model.monsters import Immunity
from tenfoot.model.stat_blocks.finding import Fields
from tenfoot.model.stat_blocks.powers import Trait
from tenfoot.model.stat_blocks.sentences import CONDITION, said_of, sentences_with

_ADJECTIVE = (
    r"(?:[\w-]+(?:ed|ing|ous|al|ic|less|ful|[ae]nt|[^aeo]y)"
    r"|greater|lesser|supreme|minor|major|foul|vile|pale|grim|evil|small|medium|large|huge)"
)
_UNDEAD = rf"(?:an? )?(?:[\w-]+(?:,| and) ){{0,3}}(?:\w+ly )?(?:{_ADJECTIVE} )?undead(?![-'’]| (?:hunt|slay|kill|bane))"
_UNDEAD_LABEL = r"(?:(?:greater|lesser|supreme|legendary|minor|major|\w*corporeal|mindless|intelligent) )?undead"
_UNDEAD_TYPE = r"(?<!non-)(?<!not )\bundead\b(?![- ](?:hunt|slay|kill))"
_OPENS_AS_UNDEAD = rf"{_UNDEAD}(?: \w+)?(?:[,.;]|$| (?:that|who|which|with|of|in|from|\w+ed|\w+ing)\b)"
"""A description that starts with no verb, as in "Pale, undead sailors that haunt wrecks"."""
_IS_UNDEAD = rf"\b(?:are|is) (?!not|no\b|\w+ly undead){_UNDEAD}|\bbe turned (?:by (?:an? )?(?:cleric|priest)|as an? )"
_NOT_UNDEAD = r"\bnot (?:\w+ )?undead"

_HARMED = "(?:harmed|damaged|hit|hurt|wounded|struck)"
_ONLY_BY = rf"\b(?:only (?:be )?{_HARMED}|{_HARMED} only) (?:by|with) (?P<means>(?:(?!\b(?:no|never|but)).)*)"
_TO_HIT = (
    r"\b(?:(?:needs?|requires?|takes?) )?(?P<means>(?:silver|magic)(?:al| or| silver| magic| weapons?)*)"
    r"(?: (?:is |are )?(?:needed|required))? to hit(?! (?!it\b|them\b)\w)"
)
_NOT_POISONED = (
    r"\b(?:immune to|unharmed by|unaffected by)(?:(?!\b(?:most|but|not|except|vulnerable)\b|['’]).){0,80}?"
    r"(?:(?<=\bto|\bby|\bor)|(?<=and|all)|(?<=[,.])|(?<=including)) poisons?\b(?! (?!and|or|damage|effects)\w)"
)
_NOT_TURNED = r"\b(?:cannot|can['’]t|may not) be turned\b(?! (?:to|into|aside))|\bimmune to (?:being )?turn"
_CUES = ("undead", "only", " to hit", "immune", "unharmed", "unaffected", "be turned", "no noise")
_MARKS: dict[str, tuple[Immunity, ...]] = {"s": ("ordinary weapons",), "m": ("ordinary weapons", "silver weapons")}
"""What the letter after Basic Fantasy's armour class says: that it takes silver, or magic, to hit."""


class Nature(NamedTuple):
    undead: bool
    silent: bool
    immune: tuple[Immunity, ...]


def nature_of(name: str, fields: Fields, traits: Sequence[Trait], description: str) -> Nature:
    listed = f"{fields.get('attacks', '')},{fields.get('special', '')}".replace(",", "\n")
    said = "\n".join([description, listed, *(trait.text or trait.name for trait in traits if not trait.is_of_others)])
    clauses = [part.strip() for sentence in sentences_with(said, _CUES) for part in sentence.lower().split(";")]
    undead = _is_labelled_undead(fields, traits) or _is_said_undead(name, clauses, description)
    mark = re.search(r"\(([sm])\)", fields.get("ac", ""))
    immune = [*(_MARKS[mark[1]] if mark else ()), *(one for clause in clauses for one in _immunities(name, clause))]
    silent = undead or any(said_of(name, r"\bmakes? no noise", clause) for clause in clauses if "noise" in clause)
    return Nature(undead, silent, tuple(dict.fromkeys(immune)))


def _is_labelled_undead(fields: Fields, traits: Sequence[Trait]) -> bool:
    for name, words in traits:
        if name[-6:].lower() == "undead" and re.fullmatch(_UNDEAD_LABEL, name.lower()):
            return not re.match(r"(?i)(?:no|false)\W*$|.{0,60}\bnot (?:\w+ )?undead|not\b", words)
    return "type" in fields and re.search(_UNDEAD_TYPE, fields["type"].lower()) is not None


def _is_said_undead(name: str, clauses: list[str], description: str) -> bool:
    clauses = [one for one in clauses if ("undead" in one or "be turned" in one) and not re.search(CONDITION, one)]
    if not clauses or any(re.search(_NOT_UNDEAD, clause) for clause in clauses):
        return False
    if re.match(_OPENS_AS_UNDEAD, description[:200].partition("\n")[0].lower()):
        return True
    return any(said_of(name, _IS_UNDEAD, clause) or _is_like_undead(name, clause) for clause in clauses)


def _is_like_undead(name: str, clause: str) -> bool:
    like = re.match(r"like (?:all|most|other) undead, ", clause)
    return bool(like and said_of(name, r"\b(?:is|are|can|cannot|may|has|have|makes?)\b", clause[like.end() :]))


def _immunities(name: str, clause: str) -> Iterator[Immunity]:
    harmed = ("only" in clause and _always(name, _ONLY_BY, clause)) or (
        "to hit" in clause and _always(name, _TO_HIT, clause)
    )
    if harmed and "silver" in harmed["means"]:
        yield from _MARKS["s"]
    elif harmed and "magic" in harmed["means"]:
        yield from _MARKS["m"]
    if "poison" in clause and _always(name, _NOT_POISONED, clause):
        yield "poison"
    if "turn" in clause and _always(name, _NOT_TURNED, clause):
        yield "turning"


def _always(name: str, pattern: str, clause: str) -> re.Match[str] | None:
    found = said_of(name, pattern, clause)
    return None if found and re.search(CONDITION, clause) else found
