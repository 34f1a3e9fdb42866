"""The words for what befalls someone with a sheet, and for what the party carries."""

from typing import Any

from tenfoot.model.coins import gold_in_words, in_words, told
from tenfoot.procedures.sheets.classes import ABILITIES
from tenfoot.views.phrasing import figure_name
from tenfoot.views.wording.templates import Wording, joined, worded
from tenfoot.words import capital, count, definite, listing, sentence


def _entry_name(key: str) -> str:
    return key.replace("max_", "maximum ").replace("_", " ")


_EDITS: dict[str, Wording] = {
    "set": lambda f: f"{_entry_name(f.name)} is now {f.value}",
    "raised": lambda f: f"{f.name.title()} is now {f.value}",
    "removed": "{name} is taken off the sheet",
    "renamed": "now called {name}",
    "dark sight": "sees in the dark",
    "noted": "that goes in their notes, for {name} to apply",
    "noted too": "the rest goes in their notes, for {name} to apply",
}


def _edited(f: Any) -> str:
    lost = [count(int(one["value"]), one["name"]) for one in f.edits if one["kind"] == "lost"]
    lost += ["their armour" for one in f.edits if one["kind"] == "lost armour"]
    changes = [worded(_EDITS[one["kind"]], one) for one in f.edits if one["kind"] in _EDITS]
    if lost:
        changes.append(f"loses {listing(lost)}")
    return f"{f.who}: {f.phrase or '; '.join(changes)}."


def _harmed(f: Any) -> str:
    figure, left = figure_name(f.figure), ""
    if f.now is not None:
        left = f" ({figure} falls to {f.now})" if f.now < 0 else f" ({f.now} {figure} left)"
    cause = f" from {f.cause}" if f.cause else ""
    # One blow may come off two figures, and players are not told what is left of a foe's.
    to = f" to {figure}" if f.foe and f.now is None and f.figure in ABILITIES else ""
    return f"{capital(f.who)} takes {f.amount} damage{to}{cause}{left}."


def _wounded(f: Any) -> str:
    now = "" if f.now is None else f": {figure_name(f.figure)} is {f'now d{f.now}' if f.now else 'gone'}"
    return f"{capital(f.who)} is wounded{f' by {f.cause}' if f.cause else ''}{now}."


def _healed(f: Any) -> str:
    if f.die:
        return f"{capital(f.who)} recovers from a wound: {figure_name(f.figure)} is now d{f.now}."
    now = "" if f.now is None else f" (now {f.now})"
    return f"{capital(f.who)} regains {f.amount} {figure_name(f.figure, f.amount)}{now}."


def _figure(f: Any) -> str:
    if f.now is None:
        return f"{capital(f.who)} loses some {figure_name(f.figure)}."
    return f"{f.who} is down to {f.now} {figure_name(f.figure, f.now)}."


def _fatigued(f: Any) -> str:
    names = listing(f.who)
    if not f.level:
        return f"{names}: no more fatigue."
    return f"{names}: fatigue level {f.level} ({f.effect})." if f.effect else f"{names}: {f.level} fatigue."


def _taken(f: Any) -> str:
    coins = in_words(f.coins, f.metals)
    if f.loose:
        return f"The party takes {coins}."
    thing, worth = definite(f.thing), ""
    if f.worth:
        several = thing == f.thing
        worth = f", worth {gold_in_words(f.worth, f.coin)}{' in all' if several else ''}"
    gains = f"The party gains {coins}." if f.coins else ""
    return joined(f"{f.who} {'takes' if f.kept else 'empties'} {thing}{worth}.", sentence(f.words), gains)


def _dropped(f: Any) -> str:
    return f"The party drops {f.phrase or (definite(f.thing) if f.thing else in_words(f.coins, f.metals))}."


WORDING: dict[str, Wording] = {
    "joined": lambda f: f"{f.who} joins the party{' as a hireling' if f.hireling else ''}.",
    "departed": "{who} leaves the party.",
    "sheet_edited": _edited,
    "marching_order": lambda f: f"The marching order is {listing(f.order)}.",
    "figure": _figure,
    "harmed": _harmed,
    "wounded": _wounded,
    "healed": _healed,
    "fatigue": _fatigued,
    "fell": lambda f: f"{f.who} {'has' if f.how == 'collapsed' else 'is'} {f.how}.",
    "held": "{who!c} is {condition}.",
    "rose": "{who} is on their feet again.",
    "died": lambda f: f"{capital(f.who)} {'falls' if f.foe else 'dies'}.",
    "condition": "{who} is now {condition}.",
    "condition_ended": "{who} is no longer {condition}.",
    "gear": lambda f: f"{f.who} {'gains' if f.by > 0 else 'gives up'} {count(abs(f.by), f.gear)}.",
    "meal": "{who} eats.",
    "meals_ended": "A meal is left behind.",
    "taken": _taken,
    "dropped": _dropped,
    "handed_over": lambda f: f"{f.who} gives {f.to} {definite(f.thing) if f.thing else in_words(f.coins, f.metals)}.",
    "banked": lambda f: f"Left safe in town: {listing([*told(f.coins, f.metals), *f.things])}.",
}
