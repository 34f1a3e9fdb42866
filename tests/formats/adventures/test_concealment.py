"""An entry's hidden and disguised monsters."""

import pytest

from tenfoot.formats.adventures.contents.concealment import concealment_of
from tenfoot.formats.adventures.contents.sentences import sentences_of
from tenfoot.formats.adventures.key import Paragraph


@pytest.mark.parametrize(
    ("name", "words", "hidden", "disguise"),
    [
        ("werewolf", "An orc and a human (actually a werewolf) are talking.", False, "human"),
        ("orc", "An orc and a human (actually a werewolf) are talking.", False, ""),
        ("hag", "A green hag, disguised as an old woman, stirs a pot.", False, "old woman"),
        ("wererat", "Three wererats pose as merchants.", False, "merchant"),
        ("gargoyle", "The two statues are really gargoyles.", True, ""),
        ("mimic", "A mimic is disguised as a chest.", True, ""),
        ("giant worm", "A heap of dung. Hiding underneath it all is a giant worm.", True, ""),
        ("goblin", "4 goblins live here. They hide behind the barrels.", True, ""),
        ("slug", "A tub, covered with planks. Inside, a human sized slug guards a mace.", True, ""),
        ("orc", "It is guarded by 3 orcs, one in plain sight and the others around the corner.", True, ""),
        ("orc", "A low hut. Inside are 3 orcs.", False, ""),
        ("orc", "3 orcs in hide armour guard a hidden door.", False, ""),
        ("ghoul", "Two ghouls lurk here. Hidden under a stone is a gem.", False, ""),
        ("bandit", "The bandits hide their loot in the well.", False, ""),
    ],
)
def test_what_is_out_of_sight_or_passes_for_something_else(name, words, hidden, disguise):
    assert concealment_of(name, sentences_of([Paragraph(words)])) == (hidden, disguise)
