"""The actions on offer: there is always one, none is refused, and the players' give no secret away."""

import random
import tomllib
from datetime import timedelta
from functools import partial

import msgspec
import pytest
from support import BUILT_IN, ROOT
from support.offered import lines, offers
from support.players import EVENING
from support.scenes import WINCH_ROOM
from support.scripted import Scripted, two_rooms
from support.secrets_kept import shows_a_secret, with_secrets_at_the_door, without_secrets

from tenfoot import Crawl, Refused
from tenfoot.crawl import do_line, locked_game, viewer_of
from tenfoot.engine.language.sent import read_sent
from tenfoot.formats.toml_writer import as_toml
from tenfoot.generator import generate
from tenfoot.model.dungeon import Dungeon, Item, Room, Trap, TrapEffect

_ONWARD = ("go ", "take", "force", "pick", "disarm", "search traps")
_LONG = ("sleep", "everyone: search walls", "search walls")


def pick(rng, offered):
    """Half the time something that gets the party further, and never one of the slow lines."""
    quick = [line for line in offered if line not in _LONG]
    onward = [line for line in quick if line.startswith(_ONWARD) and line != "go out"]
    return rng.choice(onward if onward and rng.random() < 0.5 else quick)


def state_of(crawl):
    with locked_game(crawl) as game:
        return msgspec.json.encode(game.state)


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize(
    ("role", "dungeon", "party"),
    [
        ("player", "generated", None),
        ("player", "sample", "none"),
        ("referee", "sample", None),
        ("referee", None, None),
        ("referee", None, "none"),
    ],
)
def test_an_evening_can_be_played_by_offers_alone(rules, role, dungeon, party):
    place = generate(3, rooms=8) if dungeon == "generated" else dungeon
    crawl, rng = Crawl.new(rules, dungeon=place, party=party, seed=3, solo=role == "player"), random.Random(3)
    crawl.do("session 25 minutes", now=EVENING)
    for minute in range(35):
        before, offered = state_of(crawl), lines(crawl, role)
        assert offered
        assert state_of(crawl) == before
        crawl.do(pick(rng, offered), role=role, now=EVENING + timedelta(minutes=minute))


def outcome(crawl, play):
    """What is told of a line and the state that it leaves. The line is then taken back, with its dice."""
    try:
        told = [entry.as_dict() for entry in play()]
    except Refused as refusal:
        return str(refusal)
    with locked_game(crawl) as game:
        left = msgspec.json.encode(game.state, order="deterministic")  # A set that is rebuilt may be in another order.
    crawl.undo()
    return told, left


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize(
    ("role", "dungeon"), [("referee", "sample"), ("referee", "winch"), ("referee", None), ("player", "generated")]
)
def test_an_offers_line_typed_plays_as_its_order_does_sent(rules, role, dungeon, tmp_path):
    (winch := tmp_path / "winch.toml").write_text(WINCH_ROOM, encoding="utf-8")
    place = generate(5, rooms=8) if dungeon == "generated" else winch if dungeon == "winch" else dungeon
    crawl, rng = Crawl.new(rules, dungeon=place, seed=5, solo=role == "player"), random.Random(5)
    compared = set()
    for _ in range(40):
        offered = [offer for offer in offers(crawl, role) if not offer.why_not]
        for offer in offered:
            if offer.order not in compared:
                compared.add(offer.order)
                sent = read_sent([msgspec.to_builtins(offer.order)])
                typed = outcome(crawl, partial(crawl.do, offer.line, role=role))
                assert outcome(crawl, partial(do_line, crawl, sent, viewer_of(role))) == typed, offer.line
        crawl.do(pick(rng, [offer.line for offer in offered]), role=role)
    assert len(compared) > 20


def test_a_hidden_feature_is_offered_to_the_referee_alone_and_only_to_reveal():
    crawl = Scripted(dungeon=WINCH_ROOM).crawl
    referee, player = (
        [one.as_dict() for one in offers(crawl, role) if one.group == "feature"] for role in ("referee", "player")
    )
    assert [(one["line"], one["about"]) for one in referee] == [
        ("use iron lever", "iron lever"),
        ("examine iron lever", "iron lever"),
        ("search iron lever", "iron lever"),
        ("reveal loose brick", "loose brick (hidden)"),
    ]
    assert player == referee[:3]
    assert list(player[0]) == ["group", "label", "cost", "roll", "about", "likely", "shared", "line", "actor"]


@pytest.mark.parametrize("rules", BUILT_IN)
def test_players_offers_do_not_differ_with_unfound_secrets(rules, tmp_path):
    sample = tomllib.loads((ROOT / "src/tenfoot/formats/sample.toml").read_text(encoding="utf-8"))
    paths = tmp_path / "plain.toml", tmp_path / "secretive.toml"
    for path, dungeon in zip(paths, (without_secrets(sample), with_secrets_at_the_door(sample)), strict=True):
        path.write_text("\n".join(f"{key} = {as_toml(value)}" for key, value in dungeon.items()), encoding="utf-8")
    crawls, rng = [Crawl.new(rules, dungeon=path, seed=1, solo=True) for path in paths], random.Random(1)
    tells = {entry.text.removeprefix("A tell: ") for entry in crawls[1].log("player") if entry.type == "tell"}
    for _ in range(20):
        assert offers(crawls[0], "player") == [one for one in offers(crawls[1], "player") if one.roll not in tells]
        line = pick(rng, lines(crawls[0], "player"))
        if shows_a_secret(*(crawl.do(line, role="player") for crawl in crawls)):
            break


def test_players_are_offered_the_same_at_an_untried_door_whatever_holds_it():
    doors = ("stuck = false", "stuck = true", "locked = true", 'barred = "2"', 'locked = true\ntool = "crowbar"')
    first, *others = (offers(Scripted(dungeon=two_rooms(door=door)).crawl, "player") for door in doors)
    assert all(other == first for other in others)


def test_a_door_found_locked_offers_the_ways_past_it_and_no_longer_go():
    table = Scripted(dungeon=two_rooms(door="locked = true"))
    assert "go north" in lines(table.crawl, "player")
    table.do("go north")
    offered = lines(table.crawl, "player")
    assert {"pick north", "force north", "break north"} <= set(offered)
    assert "go north" not in offered


def test_go_is_offered_again_once_the_party_has_the_key():
    here = 'item = [{ name = "brass key", key = "brass" }]'
    table = Scripted(dungeon=two_rooms(here=here, door='locked = true\nkey = "brass"'))
    table.do("go north", "take brass key")
    assert "go north" in lines(table.crawl, "player")


def test_a_try_that_is_used_up_is_not_offered():
    table = Scripted("classic", dungeon=two_rooms(door="locked = true"))
    table.do("go north", "pick north", pick=100)
    assert "pick north" not in lines(table.crawl)


def test_everyone_searches_only_while_everyone_may():
    table = Scripted("classic", dungeon=two_rooms(here="size = [10, 10]"))
    assert "everyone: search east wall" in lines(table.crawl)
    table.do("Cora: search east wall")
    assert "everyone: search east wall" not in lines(table.crawl)
    assert "search east wall" in lines(table.crawl)


def test_with_no_map_a_lock_is_offered_only_to_a_party_that_can_pick_it():
    table = Scripted("classic")
    assert "pick" in lines(table.crawl)
    table.do("Ada: drop tools")
    assert "pick" not in lines(table.crawl)


def test_treasure_is_offered_as_bait_only_when_there_is_some():
    table = Scripted("classic", dungeon=two_rooms(beyond='occupants = { monster = "orc" }'))
    table.do("go north", reaction=7, stuck=6)
    assert "flee" in lines(table.crawl)
    assert "flee dropping treasure" not in lines(table.crawl)


def test_two_traps_of_one_name_can_each_be_disarmed():
    needle = 'trap = { name = "needle", stock = "darts" }'
    table = Scripted("minimal", dungeon=two_rooms(here=f'item = [{{ name = "box", {needle} }}]', door=needle))
    table.do("reveal")
    disarming = [line for line in lines(table.crawl, "player") if line.startswith("disarm")]
    assert len(table.do(*disarming, role="player", disarm=1).of("trap_disarmed")) == 2


def test_someone_too_laden_to_move_is_offered_things_to_drop():
    table = Scripted("dan-rulez", dungeon=two_rooms(door="open = true"))
    table.do("give Bran 20 anvils")
    assert "go north" not in lines(table.crawl, "player")
    for _ in range(20):
        assert "Bran: drop anvil" in lines(table.crawl, "player")
        table.do("Bran: drop anvil", role="player")
        if "go north" in lines(table.crawl, "player"):
            return
    pytest.fail("The party never got moving.")


def test_a_question_offers_its_answers_to_those_who_may_give_them():
    table = Scripted("brighter-worlds")
    table.do("disarm")
    assert (lines(table.crawl), lines(table.crawl, "player")) == (["yes", "no"], [])
    table = Scripted()
    table.do("dice players", "force")
    assert lines(table.crawl, "player") == ["roll"]


def test_an_offer_says_what_it_costs_and_what_is_rolled():
    by_line = {offer.line: offer for offer in offers(Scripted("classic").crawl)}
    assert (by_line["pick"].cost, by_line["pick"].roll) == ("1 turn", "25%")


def test_a_door_whose_name_reads_as_a_setting_spoils_no_other_offer():
    table = Scripted()
    table.do("force north", "pick 1.5", force=20, pick=100)
    assert "wait" in lines(table.crawl, "referee")


def test_a_players_flight_shows_no_figure_of_the_fight_that_might_follow():
    table = Scripted("classic")
    table.do("encounter 1 wolf", surprise=6, reaction=3)
    flights = [offer for offer in offers(table.crawl, "player") if offer.label == "Flee"]
    assert {(offer.cost, offer.roll) for offer in flights} == {("", "if faster than them")}


def test_many_things_are_revealed_and_taken_at_once_and_no_other_secret_with_them():
    things = tuple(Item(name, hidden=True, value=5) for name in ("cup", "pin", "comb"))
    room = Room("1", items=things, traps=(Trap("pit", effect=TrapEffect(), chance=0),))
    crawl = Crawl.new("classic", dungeon=Dungeon(start="1", rooms=(room,)), seed=1)

    def for_all(role="referee"):
        return [one.line for one in offers(crawl, role) if one.group == "all things"]

    assert (for_all(), for_all("player")) == (["reveal all things"], [])
    assert [entry.type for entry in crawl.do("reveal all things")] == ["found"] * 3
    (line,) = for_all()
    assert [entry.type for entry in crawl.do(line)].count("taken") == 3
    assert for_all() == []
