"""The stand-in referee's ruling on which monsters can be talked to."""

import re
from functools import lru_cache

from tenfoot.model.monsters import Monster
from tenfoot.model.state import MonsterGroup
from tenfoot.words import singular


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PEOPLE = _words("""
    acolyte adventurer archer bandit berserker brigand bugbear captain centaur chief chieftain cleric cultist demon
    devil djinni doppelganger dragon druid dryad dwarf efreeti elf fighter folk gargoyle giant gnoll gnome goblin
    guard hag halfling harpy hermit hobgoblin human imp king knight kobold leader lich lizardfolk lord mage man medusa
    men merchant minotaur monk noble ogre orc person pilgrim pirate pixie priest priestess prisoner queen rider robber
    scout shaman smuggler soldier sorcerer sphinx sprite thief trader troglodyte troll vampire veteran warrior witch
    wizard woman
""")
_ANIMALS = _words("""
    alligator ant ape baboon badger basilisk bat bear beast bee beetle bird boar bull cat centipede cobra cockatrice
    cougar crab crawler crocodile crow dog eagle eel ferret fish fly frog gecko hawk hornet horse hound hydra hyena
    insect jackal leech lion lizard locust maggot mastiff monkey moth mouse octopus owl owlbear panther piranha python
    rat rattlesnake raven scorpion serpent shark shrew slug snail snake spider squid stirge tarantula tick tiger toad
    turtle viper vulture wasp weasel wolf worm
""")
_MINDLESS = _words("""
    automaton blob construct cube elemental fungi fungus golem jelly mold mould ooze plant pudding shrieker skeleton
    slime statue swarm vine zombie
""")
_NATURAL_WEAPON = re.compile(r"\b(?:bite|claw|sting|beak|gore|talon|tentacle|mandible|pincer|pseudopod)", re.IGNORECASE)
_MADE_WEAPON = re.compile(r"\b(?:weapon|sword|spear|axe|club|dagger|bow|mace|staff|spell)", re.IGNORECASE)


def can_be_talked_to(group: MonsterGroup) -> bool:
    """A clever monster can, and no other that is undead or silent. For the rest the name decides, if it can."""
    monster = group.monster
    if monster.clever or monster.undead or monster.silent:
        return monster.clever
    by_name = _by_name(group.name)
    return _by_description(monster, described=bool(group.id)) if by_name is None else by_name


@lru_cache(maxsize=1024)
def _by_name(name: str) -> bool | None:
    """The first kind that it names, as in "goblins riding wolves". Of two words together the last counts."""
    kinds = _PEOPLE | _ANIMALS | _MINDLESS
    words = [word if word in kinds else singular(word) for word in re.findall(r"[^\W\d_]+", name.lower())]
    together: list[str] = []
    for at, word in enumerate(words, start=1):
        if word in kinds and (word != "giant" or at == len(words)):  # Before another word it is only a size.
            together.append(word)
        elif together:
            break
    return (together[-1] in _PEOPLE and _MINDLESS.isdisjoint(together)) if together else None


def _by_description(monster: Monster, *, described: bool) -> bool:
    if monster.printed:  # A stat block does not say who is clever, but it does say who has only teeth and claws.
        return bool(_MADE_WEAPON.search(monster.printed) or not _NATURAL_WEAPON.search(monster.printed))
    return not described  # Whoever described it could have called it clever. A bare name is given the benefit.
