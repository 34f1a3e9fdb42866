"""What an offer says of its cost, its roll, its actor and its risks is what playing it gives."""

import random
import re
from fractions import Fraction

import pytest
from msgspec.structs import replace
from support import GAMES
from support.captions import caption, forecast
from support.offered import offers
from support.players import attempt, choose_line
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, Refused
from tenfoot.crawl import locked_game, viewer_of
from tenfoot.dice.notation import parse
from tenfoot.dice.sources import Answer, Seeded
from tenfoot.engine import steps
from tenfoot.engine.language.sent import line_of
from tenfoot.engine.odds.outcomes import focus_of
from tenfoot.generator import generate
from tenfoot.model import orders as o
from tenfoot.model.events import encounters, party, places, table
from tenfoot.procedures.core.context import Context
from tenfoot.views.offers import for_actor, remedies_after, remedies_of

cases = pytest.mark.parametrize
SHARES = {
    "a quarter of a turn": Fraction(1, 4), "a third of a turn": Fraction(1, 3), "half a turn": Fraction(1, 2),
    "two thirds of a turn": Fraction(2, 3), "three quarters of a turn": Fraction(3, 4),
}  # fmt: skip
INTERVENING = (
    table.Stopped, places.TrapFired, places.TellNoticed, places.Found, places.DoorHeld, encounters.EncounterBegan,
    encounters.RoundBegan, party.Died,
)  # fmt: skip
OUTCOMES = {
    "to open": "opened", "to disarm": "disarmed", "peace": "peace", "a lucky find": "lucky_find", "trap": "trap",
    "encounter": "encounter", "harm": "harmed", "signs": "signs",
}  # fmt: skip


class SaysYes(Seeded):
    def answer(self, question):
        return Answer(len(question.ways) or 1)  # The first of several ways may be to spend a further turn.


def played(game, viewer, order, seed):
    """The context after the order has really been played, on a copy of the state and with dice of its own."""
    ctx = Context(game.state.copy(), game.atlas, game.rules, viewer, SaysYes(seed))
    ctx.state.table.dice = "engine"
    steps.run(ctx, [order])
    return ctx


def check_cost(offer, before, ctx):
    turns = ctx.state.turn - before.turn
    time = turns + Fraction(*ctx.state.party.stride) - Fraction(*before.party.stride)
    cut_short = any(isinstance(event, INTERVENING) for event in ctx.events) or ctx.state.party.outside
    if offer.cost == "only tries it":
        assert (ctx.state.site.room, cut_short) == (before.site.room, True)
        return "held"
    if feet := re.fullmatch(r"(\d+) ft(?:, (up to )?(\d+) turns?)?", offer.cost):
        ways = [ctx.atlas.passage(ctx.state, one.passage) for one in ctx.events if isinstance(one, places.Entered)]
        if not cut_short:
            assert sum(ctx.atlas.length(ctx.state, way) for way in ways) - before.site.trek[1] <= int(feet[1])
            assert turns == int(feet[3] or 0) or (feet[2] and turns < int(feet[3]))
        return "feet"
    words = offer.cost.removeprefix("up to ")
    if whole := re.fullmatch(r"(no|\d+) turns?", words):
        said = 0 if whole[1] == "no" else int(whole[1])
    elif words.endswith("a turn"):
        said = SHARES.get(words) or Fraction(words.split()[0])
    else:
        return None
    took = turns if said.denominator == 1 and not offer.is_move else time
    assert took == said or (took < said and (cut_short or words != offer.cost))
    return "turns"


def check_roll(offer, ctx, referee):
    words, *twice = re.split(", (?=advantage|disadvantage)", offer.roll)
    said = re.fullmatch(r"(?:stuck on )?(?:(\d+)-in-(\d+)|(\d+)%|(\w+) ([≤≥]) (-?\d+)|(\w+), opposed)", words)
    if not said:
        return None
    rolls = [one for one in ctx.events if isinstance(one, table.Rolled) and one.purpose != "oppose"]
    if not rolls:  # A player cannot know that the monsters are too slow to need a roll.
        assert (referee, isinstance(offer.order, o.Flee | o.OpenDoor)) == (False, True)
        return None
    roll = rolls[0]
    if not referee and roll.purpose != "stuck" and not roll.roller:
        return None
    if twice:
        kept = "kh1" if (twice == ["advantage"]) == (roll.at_most is None) else "kl1"
        assert roll.dice.endswith(kept)
        roll = replace(roll, dice=roll.dice.removeprefix("2").removesuffix(kept))
    if said[1]:
        assert (parse(roll.dice).one_die, min(roll.at_most, int(said[2]))) == (int(said[2]), int(said[1]))
    elif said[3]:
        assert (parse(roll.dice).one_die, min(roll.at_most, 100)) == (100, int(said[3]))
    elif said[4]:
        assert (roll.dice, roll.at_most if said[5] == "≤" else roll.at_least) == (said[4], int(said[6]))
    else:
        assert roll.dice == said[7]
    return "roll"


def check_actor(offer, ctx):
    if not offer.actor or any(isinstance(one, places.TrapFired | places.TellNoticed) for one in ctx.events):
        return None
    deeds = (event for event in ctx.events if not isinstance(event, party.GearUsed))  # It may be from another's pack.
    names = (getattr(event, "roller", "") or getattr(getattr(event, "who", None), "name", "") for event in deeds)
    assert next(filter(None, names), offer.actor) == offer.actor
    return "actor"


def check_chances(offer, said, ctx, referee):
    died = any(isinstance(event, party.Died) and not event.who.is_foe for event in ctx.events)
    # A solo player is warned of every death but one from something that they have not found.
    if died and (referee or not any(isinstance(one, places.TrapFired | places.Entered) for one in ctx.events)):
        assert said.death
    if not referee or isinstance(offer.order, o.Rest | o.Fight | o.Flee | o.Talk):
        return None
    naming = focus_of([offer.order]).naming
    seen = {name for one in ctx.events if type(one) in naming for name, so in naming[type(one)](one).items() if so}
    for part in said.parts:
        if (certain := re.fullmatch(r"(0|100)% (.+)", part)) and certain[2] in OUTCOMES:
            assert (OUTCOMES[certain[2]] in seen) is (certain[1] == "100"), part
    return "chances"


def check_cannot_work(offer, game, viewer, seed):
    try:
        ctx = played(game, viewer, offer.order, seed)
    except Refused:
        return
    assert not any(isinstance(one, places.Found | places.DoorOpened | places.DoorUnlocked) for one in ctx.events)


@cases("rules", GAMES)
@cases(("role", "dungeon"), [("referee", "sample"), ("referee", None), ("player", "generated")])
def test_over_random_states_what_each_offer_says_agrees_with_playing_it(rules, role, dungeon):
    place = generate(11, rooms=12) if dungeon == "generated" else dungeon
    crawl, rng = Crawl.new(rules, dungeon=place, seed=11, solo=role == "player"), random.Random(rules)
    viewer, checked = viewer_of(role), set()
    for _ in range(22):
        offered = [offer for offer in offers(crawl, role) if offer.group != "answer"]
        with locked_game(crawl) as game:
            names = [one.name for one in game.state.party.able() if one.id]
            for offer in rng.sample(offered, min(len(offered), 14)):
                if names and rng.random() < 0.3:
                    offer = for_actor(game.situation(viewer), offer, rng.choice(names))
                seed = rng.randrange(10**6)
                if offer.why_not:
                    check_cannot_work(offer, game, viewer, seed)
                    continue
                ctx = played(game, viewer, offer.order, seed)
                try:
                    checked |= {
                        check_cost(offer, game.state, ctx),
                        check_roll(offer, ctx, viewer.referee),
                        check_actor(offer, ctx),
                    }
                    if offer.is_gamble and rng.random() < 0.25:
                        checked.add(
                            check_chances(offer, caption(game, line_of(offer.order), viewer), ctx, viewer.referee)
                        )
                except AssertionError as error:
                    error.add_note(f"{offer}: {ctx.events}")
                    raise
        moves = [offer.line for offer in offered if offer.is_move and offer.likely and not offer.why_not]
        if moves:
            attempt(crawl, rng.choice(moves), role)
        for _ in range(2):
            attempt(crawl, choose_line(rng, crawl.view(role), referee=viewer.referee), role)
    assert checked >= {"turns", "actor"}


def offer_of(table, line, role="referee"):
    return next(offer for offer in offers(table.crawl, role) if offer.line == line)


def caption_of(table, line, role="referee"):
    order = offer_of(table, line, role).order
    with locked_game(table.crawl) as game:
        return caption(game, line_of(order), viewer_of(role))


def test_a_search_that_haste_would_spoil_says_so_and_offers_the_careful_pace():
    table = Scripted(dungeon=two_rooms(door='kind = "opening"'))
    table.do("go north", "go south")
    spoiled = offer_of(table, "search north wall")
    assert (spoiled.why_not, spoiled.roll) == ("The party came in too fast to find any hidden door.", "")
    (remedy,) = spoiled.remedies
    table.do(remedy.line)
    assert (remedy.label, offer_of(table, "search north wall").roll) == ("Careful pace", "1-in-6")


@cases(("rules", "line"), [("old-school", "search"), ("dan-rulez", "search traps")])
def test_a_search_in_the_dark_says_so_and_offers_a_light(rules, line):
    table = Scripted(rules)
    table.do("douse")
    search = offer_of(table, line)
    assert ("dark" in search.why_not, [remedy.line for remedy in search.remedies]) == (True, ["relight"])


def test_trusting_to_luck_in_an_empty_room_shows_the_chance_of_a_lucky_find():
    table = Scripted("dan-rulez", dungeon=two_rooms())
    assert caption_of(table, "search with luck").parts[0] == "97% a lucky find"  # Dov's Luck is 11.


def test_a_solo_player_knows_when_an_open_check_falls():
    table, chances = Scripted("dan-rulez", dungeon=two_rooms(), house="light.lantern = 20"), []
    table.do("solo on")
    for _ in range(6):
        chances.append(caption_of(table, "wait", "player").parts)
        table.do("wait", role="player")
    assert chances == [[]] * 5 + [["14% encounter"]]  # Luck of 8, 9, 10 and 11 fails 10, 6, 3 and 1 times in 36.


@cases("role", ["referee", "player"])
def test_forcing_a_door_at_2_hit_points_shows_the_chance_of_death(role):
    table = Scripted(
        dungeon=two_rooms(door="stuck = true"),
        party='character = [{ name = "Al", hp = 2, strength = 16, gear = { torch = 2 } }]',
    )
    table.do("solo on", "open north")
    assert caption_of(table, "force north", role).death == "17% death"  # 4 in 20 to fail, and 5 in 6 to take 2 or more.


@cases("role", ["referee", "player"])
def test_a_rushing_move_is_a_third_of_a_turn(role):
    table = Scripted("brighter-worlds", dungeon=two_rooms(door='kind = "opening"'))
    table.do("solo on", "go north", "pace rushing")
    assert offer_of(table, "go south", role).cost == "a third of a turn"


@cases("door", ["locked = true", 'kind = "portcullis"'])
def test_going_at_a_door_that_will_not_open_says_so_to_the_referee_alone(door):
    table = Scripted(dungeon=two_rooms(door=door))
    table.do("solo on")
    assert [offer_of(table, "go north", role).cost for role in ("referee", "player")] == ["only tries it", "new ground"]


@cases("line", ["fight", "fight on"])
@cases(("monsters", "won"), [("1 rat level 1", "over 95% to win"), ("9 giants level 12", "under 5% to win")])
def test_a_fights_button_gives_the_chance_of_winning_the_whole_fight(line, monsters, won):
    table = Scripted("classic")
    table.do(f"encounter {monsters}", surprise=6)
    said = caption_of(table, line)
    assert said.parts == [won]
    assert said.death or "rat" in monsters


def test_a_longer_rest_is_never_safer_than_the_forecasts_three_turns():
    table = Scripted(house='[encounters]\nfrom = "brighter-worlds"')
    with locked_game(table.crawl) as game:
        three = int(re.search(r"(\d+)% to meet", forecast(game, viewer_of("referee")))[1])
    six = int(re.search(r"(\d+)% encounter", caption_of(table, "rest").parts[0])[1])
    assert (offer_of(table, "rest").cost, six > three) == ("6 turns", True)


def test_withdrawing_can_be_given_to_one_character_and_then_blocked():
    table = Scripted("dan-rulez")
    table.do("encounter 1 ogre level 8")
    withdraw = offer_of(table, "withdraw")
    with locked_game(table.crawl) as game:
        hers = for_actor(game.situation(viewer_of("referee")), withdraw, "Ada")
    table.do(hers.line, "fight", initiative=[3, 13])
    assert [one.withdrawing for one in table.view.characters] == ["", "withdrawing", "", ""]
    assert [offer.label for offer in offers(table.crawl) if offer.line.startswith("block")] == ["Block Ada"]


def test_knock_is_offered_for_each_door_and_a_cure_for_each_patient():
    second = '[[room]]\nid = "3"\n[[passage]]\nfrom = "1"\nto = "3"\nside = "east"'
    table = Scripted(dungeon=two_rooms() + second)
    table.do("harm Ada 2", "harm Bran 5")
    spells = {offer.label: offer.actor for offer in offers(table.crawl) if ":" in offer.label}
    assert spells == {
        "Knock: north door": "Dov",
        "Knock: east door": "Dov",
        "Cure Light Wounds: Bran": "Cora",
        "Cure Light Wounds: Ada": "Cora",
    }


def test_a_cure_is_first_offered_and_by_default_cast_for_whoever_has_least_of_their_health_left():
    table = Scripted(dungeon=two_rooms())
    table.do("harm Bran 8")
    assert "Cure Light Wounds: Bran" in [offer.label for offer in offers(table.crawl)]
    table.do("harm Dov 7")
    first, second = (offer for offer in offers(table.crawl) if offer.line.startswith("cast cure"))
    assert (first.label, second.label) == ("Cure Light Wounds: Dov", "Cure Light Wounds: Bran")
    assert first.roll.endswith("Dov has 1 of 8 hp")
    assert table.do("cast cure light wounds").of("healed")[0].details["who"] == "Dov"


def test_a_refusal_and_a_hint_have_buttons_in_place_of_advice_on_typing():
    table = Scripted(dungeon=two_rooms(door="locked = true"))
    table.do("harm Bran 15", "harm Ada 5", "harm Cora 9", "harm Dov 3")
    hint = table.do("open north").of("hint")[0]
    with pytest.raises(Refused) as refusal:
        table.do("open north")
    with locked_game(table.crawl) as game:
        now = game.situation(viewer_of("referee"))
        assert [one.line for one in remedies_after(now, hint)] == ["set doors.spare_lives true"]
        assert [one.label for one in remedies_of(now, refusal.value)] == [
            "Pick north",
            "Force north",
            "Break north",
            "Bash north",
        ]
    assert (refusal.value.reason, "say" in hint.words, "say" in hint.text) == ("The north door is locked.", False, True)


def test_a_remedy_tells_players_no_secret():
    table = Scripted(dungeon=two_rooms(door="secret = true"))
    assert "reveal north" in table.refused("go north")
    with pytest.raises(Refused) as refusal:
        table.do("go north", role="player")
    assert (refusal.value.remedies, "reveal" in str(refusal.value)) == ((), False)


def test_a_door_whose_key_the_party_holds_is_not_offered_for_forcing():
    table = Scripted(
        dungeon=two_rooms(door='locked = true\nkey = "iron"', here="item = [{ name = 'key', key = 'iron' }]")
    )
    assert "force north" in [offer.line for offer in offers(table.crawl)]
    table.do("take key")
    assert "force north" not in [offer.line for offer in offers(table.crawl)]
