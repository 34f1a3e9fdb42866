"""The words for noise, signs, encounters and fights."""

from typing import Any

from tenfoot.views.phrasing import encounter_text, groups_text
from tenfoot.views.wording.templates import Wording, is_phrase
from tenfoot.words import count, definite, listing

_OUTCOMES = {
    "settled": "The encounter is settled.", "cancelled": "The encounter is called off.",
    "peace": "They part in peace.", "won": "The fight is won.", "routed": "The monsters break and run.",
    "fled": "The party flees.", "lost": "The fight is lost.",
}  # fmt: skip
_SIGNS = {"coming": "is coming", "nearby": "is going on nearby", "passed": "has just passed this way"}
_LEADS = {"coming": ": the party hears", "passed": ", leaving"}


def _pursued(f: Any) -> str:
    meanwhile = f" Meanwhile {f.effect}." if f.effect else ""
    return f"The party is pursued for {count(f.turns, 'turn')}.{meanwhile}" if f.turns else "The pursuit ends."


def _signs(f: Any) -> str:
    opening = f"Something {_SIGNS[f.kind]}"
    return (
        f"{opening}{_LEADS[f.kind]} {f.words}." if f.kind in _LEADS and is_phrase(f.words) else f"{opening}: {f.words}."
    )


def _missed(f: Any) -> str:
    if f.groups:
        return f"The hidden party watches {groups_text(f.groups)} go by."
    return "Whatever was coming has missed the party."


def _woke(f: Any) -> str:
    opening = f"Out of hiding in room {f.room}" if f.hidden else f"The sleepers in room {f.room} wake"
    return f"{opening}: {listing(f.monsters)}."


def _disguised(f: Any) -> str:
    return f"The players' name for {f.monsters} is now: {f.disguise}." if f.disguise else f"Revealed: {f.monsters}."


WORDING: dict[str, Wording] = {
    "noise": "The noise carries.",
    "hunted": lambda f: f"The party is hunted for {count(f.turns, 'turn')}." if f.turns else "The hunt is off.",
    "pursued": _pursued,
    "danger": lambda f: f"The danger level is {f.danger or 'as the dungeon gives it'}.",
    "signs": _signs,
    "signs_missed": _missed,
    "signs_ended": "The party follows the signs.",
    "hid": "The party hides.",
    "encounter": lambda f: encounter_text(dict(vars(f))),
    "group_joined": lambda f: f"More come: {groups_text(f.groups)}.",
    "level_set": "The level of {monsters} is now {level}.",
    "lair_emptied": "Everyone who lived here was killed abroad.",
    "woke": _woke,
    "disguise_set": _disguised,
    "attitude": lambda f: f"The attitude of {definite(f.faction)} is now: {f.temper}.",
    "party_surprised": "The party is surprised.",
    "sighted": lambda f: f"The party now knows what it faces: {f.phrase or groups_text(f.groups)}.",
    "reaction": "Their mood: {stance}.",
    "round": "Round {round}.",
    "foe_fled": "{who!c} runs away.",
    "encounter_ended": lambda f: _OUTCOMES[f.outcome],
}
