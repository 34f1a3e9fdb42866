"""Chests that stay where they are, things with a true name, and traps with the sheets on paper."""

from support.scripted import Scripted, two_rooms

from tenfoot.model.viewer import REFEREE
from tenfoot.views.offers import offers_of
from tenfoot.web.controls import needs_its_words

NEEDLE = '{ name = "needle", effect = { harm = "poison", deadly = true, defence = "avoids" } }'
CHEST = f'item = [{{ name = "chest", fixed = true, trap = {NEEDLE} }}]'
MACE = 'item = [{ name = "mace", magical = true, lore = "mace of hate +1" }]'


def room_with(things):
    return Scripted("classic", dungeon=two_rooms(here=things), party="none")


def offers(game):
    return {
        offer.label: offer
        for offer in offers_of(game.crawl._game.situation(REFEREE), game.view)
        if offer.group != "exit"
    }


def test_a_death_with_nobody_named_is_not_the_whole_partys():
    game = room_with(CHEST)
    game.do("open chest", trigger=1)
    assert "Someone in the party would die of the needle." in game.do("no", trigger=1).text
    assert "someone in the party died on turn 0, killed by the needle" in game.do("recap").text.lower()


def test_a_chest_opens_once_and_risks_its_trap_once():
    game = room_with(CHEST)
    assert game.do("open chest", trigger=6).of("thing_opened")
    assert game.refused("open chest") == "The chest is open already."
    assert "nothing here to take" in game.refused("take")
    assert game.players_view.place.things[0].opened
    assert not {"Open", "Trap check"} & offers(game).keys()
    game.crawl.undo()
    assert "Open" in offers(game)


def test_a_chest_whose_trap_fires_is_still_to_be_opened():
    game = room_with(CHEST)
    game.do("open chest", "yes", trigger=1)
    assert game.do("open chest").of("thing_opened")


def test_spring_gives_its_chance_with_the_odds_off_too():
    spring = offers(room_with(CHEST))["Spring"]
    assert spring.roll == "trap fires on 2-in-6"
    assert needs_its_words(spring)


def test_only_the_referee_sees_a_true_name_wherever_the_thing_is():
    game = room_with(MACE)
    for line in ("take mace", "drop mace", "take mace"):
        game.do(line)
        assert [*game.view.carried.lore, *(one.lore for one in game.view.place.things)] == ["mace of hate +1"]
        assert "hate" not in f"{game.players_view.as_dict()}{game.log('player')}"
