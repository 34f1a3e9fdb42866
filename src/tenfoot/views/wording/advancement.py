"""The words for experience, levels and ticks."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from tenfoot.views.wording.templates import Wording, joined
from tenfoot.words import listing

_NAMES = {"max_hp": "hit points", "max_slots": "spell slots"}
_SAVE = "save_"


def rises_in_words(rises: Iterable[Mapping[str, Any]]) -> list[str]:
    """Each change but that of the level itself. The saves are told together."""
    told = []
    for are_saves, group in groupby(rises, lambda rise: rise["figure"].startswith(_SAVE)):
        if are_saves:
            saves = (f"{rise['figure'].removeprefix(_SAVE)} {rise['now']}" for rise in group)
            told.append(f"saves now {', '.join(saves)}")
        else:
            told += (_rise(**rise) for rise in group if rise["figure"] != "level")
    return told


def _rise(figure: str, was: int, now: int) -> str:
    if figure == "attack":
        return f"attack {was:+} to {now:+}"
    return f"{_NAMES.get(figure, figure.replace('_', ' '))} {was} to {now}"


def _awarded(f: Any) -> str:
    sources = [f"{xp:,} XP for {what}" for what, xp in (("treasure", f.treasure), ("monsters", f.monsters)) if xp]
    by_amount: dict[int, list[str]] = {}
    for gain in f.gains:
        by_amount.setdefault(gain["amount"], []).append(gain["who"])
    capped = [gain["who"] for gain in f.gains if gain["capped"]]
    return joined(
        f"The expedition earns {listing(sources)}." if sources else "",
        *(_gained(names, amount) for amount, names in by_amount.items()),
        f"That leaves {listing(capped)} just short of a further level, and the rest is lost." if capped else "",
    )


def _gained(names: list[str], amount: int) -> str:
    verb = "lose" if amount < 0 else "gain"
    return (
        f"{listing(names)} {verb} {abs(amount):,} XP each." if names[1:] else f"{names[0]} {verb}s {abs(amount):,} XP."
    )


def _level(f: Any) -> str:
    rises = "; ".join(rises_in_words(f.rises))
    return f"{f.who} reaches level {f.level}{f': {rises}' if rises else ''}."


def _spent(f: Any) -> str:
    if not f.raised:
        return f"{f.who} is no better at {listing(map(str.title, f.tried), 'or')}. The ticks are cleared."
    ranks = listing(f"{skill.title()} to {rank}" for skill, rank in f.raised.items())
    return f"{f.who} raises {ranks}. The ticks are cleared."


WORDING: dict[str, Wording] = {
    "experience": _awarded,
    "level_gained": _level,
    "ticked": lambda f: f"{f.who} gains a tick in {f.skill.title()}.",
    "ticks_chosen": lambda f: f"At the next rest, {f.who} will try to raise {listing(map(str.title, f.skills))}.",
    "ticks_spent": _spent,
}
