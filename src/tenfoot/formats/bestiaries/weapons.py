"""The weapons of a Foundry actor, as the attacks that a book would print."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tenfoot.model.stat_blocks.attacks import Blow, routine_of
from tenfoot.model.stat_blocks.powers import Trait

_RIDERS = {"paralysis": ("paraly", "paralysis"), "death": ("poison", "poison")}
"""For the save that a weapon calls for: what is in the name of the ability that it stands for, and its own name."""
_PARTS_ATTACKS = r" ?(?:[,;&/()\[\]]|\b(?:or|and)\b) ?"
_UNGROUPED = ("", "transparent", "white")
_DAMAGE_WORDS = r"(?:[0-9] × [\w ]{1,30}\()?([0-9][^().]{0,60})[).]*"
_QUALITIES = ("Melee:", "Missile:")
"""How the rules' own words for any weapon of its kind start."""


class ActorWeapon(NamedTuple):
    name: str
    damage: str
    times: str
    colour: str
    save: str
    words: str

    @property
    def printed_damage(self) -> str:
        """Its words, if they are only its damage as the book has it, such as "1d6 + poison"."""
        found = re.fullmatch(_DAMAGE_WORDS, self.words) if self.words and self.damage else None
        return found[1] if found and found[1].replace(" ", "").startswith(self.damage.replace(" ", "")) else ""


def weapon_traits(weapons: list[ActorWeapon], known: list[Trait]) -> list[Trait]:
    """The words of each weapon that says more than its damage and the actor's abilities do."""
    worded = [one for one in weapons if one.words and not one.printed_damage and not one.words.startswith(_QUALITIES)]
    said = " ".join(f"{name}: {words}" for name, words in known).lower() if worded else ""
    return [Trait(weapon.name, weapon.words) for weapon in worded if weapon.name and weapon.words.lower() not in said]


def attacks_of(weapons: list[ActorWeapon], traits: list[Trait]) -> str:
    """Weapons of one colour strike together."""
    names = " ".join(trait.name for trait in traits).lower()
    sets: dict[str, list[str]] = {}
    for weapon in weapons:
        name = "-".join(re.split(_PARTS_ATTACKS, weapon.name.lower()[:60])).strip("-")
        effect = weapon.printed_damage or weapon.damage
        stem, rider = _RIDERS.get(weapon.save, ("", ""))
        if stem in names and stem not in effect.lower():
            effect = " + ".join(filter(None, [effect, rider]))
        attack = f"{weapon.times if weapon.times.strip('0') else 1} × {name}" + (f" ({effect})" if effect else "")
        sets.setdefault("" if weapon.colour in _UNGROUPED else weapon.colour, []).append(attack)
    first = sorted(sets, key=lambda colour: colour != "green")  # The usual attacks are given the first colour.
    return " or ".join(", ".join(sets[colour]) for colour in first)


def checked_attacks(attacks: str, page: str, doubts: list[str]) -> str:
    """The weapons' attacks, or the biography's if it only makes more of the same weapons strike together."""
    if attacks == page:
        return attacks
    own, book = routine_of(attacks, ""), routine_of(page, "")
    without_damage = book.others.partition("or ")[0]
    made, printed = _damages(blow for blow in own.blows if blow.name not in without_damage), _damages(book.blows)
    if made == printed or not printed or (printed.total() == 1 and "by weapon" in page):
        return attacks
    if made < printed <= _damages(routine_of(attacks.replace(") or ", "), "), "").blows):
        return page
    doubts.append(f'its weapons were used, but its biography gives other attacks: "{page}"')
    return attacks


def _damages(blows: Iterable[Blow]) -> Counter[str]:
    return Counter(blow.damage for blow in blows if blow.damage not in ("", "0") for _ in range(blow.times))
