"""A report says how much went unseen, and what barred the way."""

import pytest
from support.small_dungeons import HALL, QUIET, beyond, chain, means, playtest

from tenfoot import Refused, simulate
from tenfoot.playtest.barriers import Barrier
from tenfoot.playtest.cautions import barrier_in_words
from tenfoot.playtest.planning import read_plan

BLIND = '[search]\ndoors = "0-in-6"\nroom = "0-in-6"\n'
NO_WAY_THROUGH = 'pick = { mechanic = "never" }\nforce = { mechanic = "never" }\nbreak_damage = ""\nbash = {}\n'


def wing(door, hall=""):
    """Rooms 2, 3 and 4 lie in a row behind one door."""
    rooms = "".join(
        f'[[room]]\nid = "{n}"\n[[passage]]\nfrom = "{n - 1}"\nto = "{n}"\nkind = "archway"\n' for n in (3, 4)
    )
    return beyond(door=f'id = "gate"\n{door}', hall=hall) + rooms


def barriers(report):
    return [(one.kind, one.passage, one.rooms, one.delves) for one in report.results[0].unseen.barriers]


def test_a_secret_door_to_most_of_the_place_heads_the_text_the_json_and_the_page(tmp_path):
    report = playtest(tmp_path, wing("secret = true"), house=QUIET + BLIND)
    said = "The secret door between 1 and 2 went unfound in every delve. Behind it: rooms 2, 3 and 4."
    data = report.as_dict()
    assert next(iter(data)) == "warnings"
    assert data["warnings"][0].startswith("Much of the dungeon went unseen: on average 75% of its 4 rooms.")
    assert data["warnings"][1:] == [said]
    where = {"passage": "gate", "between": ["1", "2"], "rooms": ["2", "3", "4"]}
    assert data["results"][0]["unseen"] == {
        "share": 0.75,
        "much": True,
        "barriers": [where | {"kind": "secret", "delves": 1, "rooms_lost": 3}],
    }
    assert report.text().index(f"! {said}") < report.text().index("Turns")
    assert report.html().index(said) < report.html().index("Rooms seen")
    endings = data["results"][0]["endings"]
    assert (endings["explored"], endings["blocked"], *means(report, "cleared")) == (0, 2, 0)


def test_a_dungeon_that_is_seen_whole_has_no_warning(tmp_path):
    report = playtest(tmp_path, wing('kind = "archway"'))
    assert (report.warnings(), barriers(report), report.results[0].endings["explored"]) == ([], [], 2)
    assert "unseen" not in report.text()


def test_one_missed_closet_is_listed_but_is_no_cause_for_a_warning(tmp_path):
    report = playtest(
        tmp_path, chain(6) + beyond(door='id = "gate"\nsecret = true', number=9, side="east"), house=QUIET + BLIND
    )
    assert (report.warnings(), barriers(report)) == ([], [("secret", "gate", ("9",), 1)])
    assert means(report, "cleared") == [1]


@pytest.mark.parametrize(
    ("door", "kind"), [("locked = true", "locked"), ("stuck = true", "stuck"), ('barred = "2"', "barred")]
)
def test_a_door_that_held_is_named(tmp_path, door, kind):
    report = playtest(tmp_path, wing(door), house=QUIET + NO_WAY_THROUGH)
    assert barriers(report) == [(kind, "gate", ("2", "3", "4"), 1)]
    assert "door between 1 and 2" in report.warnings()[1]


def test_a_trap_that_a_careful_party_will_not_risk_is_named(tmp_path):
    house = QUIET + '[movement.paces.slow]\nfinds_traps = true\n[traps]\ndisarm = { mechanic = "never" }\n'
    report = playtest(tmp_path, wing('trap = { name = "needle", effect = { damage = "1" } }'), house=house)
    assert barriers(report) == [("trap", "gate", ("2", "3", "4"), 1)]


def test_monsters_that_hold_the_only_way_on_are_named(tmp_path):
    horde = 'id = "2"\noccupants = { monster = "giant rat", number = "40", temper = "unsure" }'
    report = playtest(tmp_path, wing('kind = "archway"').replace('id = "2"', horde))
    assert [(kind, rooms) for kind, _, rooms, _ in barriers(report)] == [("monsters", ("3", "4"))]


def test_want_of_light_or_time_is_blamed_before_a_secret_door_to_the_same_rooms(tmp_path):
    short_cut = '[[passage]]\nfrom = "1"\nto = "59"\nside = "east"\nsecret = true\n'
    dim = playtest(tmp_path, chain(60) + short_cut, house=f"{QUIET}{BLIND}[light]\ntorch = 1\nlantern = 1")
    brief = playtest(tmp_path, chain(60) + short_cut, house=QUIET + BLIND, turns=4)
    assert [[kind for kind, *_ in barriers(report)] for report in (dim, brief)] == [["light"], ["time"]]
    assert dim.warnings()[1].startswith("The light ran short in every delve")
    assert brief.warnings() == []  # One short evening is what was asked for.


def test_a_secret_door_is_still_warned_of_in_one_evening(tmp_path):
    report = playtest(tmp_path, wing("secret = true"), house=QUIET + BLIND, turns=24)
    assert report.warnings()[1].startswith("The secret door between 1 and 2 went unfound")


def test_traps_that_are_only_suggested_are_said_to_play_no_part(tmp_path):
    suggested = 'suggestion = [{ words = "a spiked pit", trap = { name = "pit", stock = "pit" } }]'
    (warning,) = playtest(tmp_path, wing('kind = "archway"', hall=suggested)).warnings()
    assert warning.startswith("The words of room 1 suggest traps or monsters that have not been accepted")


def test_the_barriers_account_for_every_room_that_was_missed():
    (result,) = simulate("classic", runs=6).results
    missed = len(result.rooms) - result.metrics["rooms"].mean
    assert sum(one.rooms_lost for one in result.unseen.barriers) == pytest.approx(missed)
    assert missed > 1


def test_a_key_that_is_partly_joined_is_played_and_asks_for_the_rest(tmp_path):
    key = "partial = true\n" + chain(12) + '[[room]]\nid = "40"\n'
    report = playtest(tmp_path, key, runs=1)
    assert barriers(report) == [("no exits", "", ("40",), 1)]
    assert report.warnings()[0].startswith("No exit leads from the way in (room 1) to room 40. In the editor, add")


def test_a_key_with_no_exits_is_refused_with_those_that_its_text_suggests(tmp_path):
    hints = ", ".join(f'{{ words = "A door.", passage = {{ from = "1", to = "{to}" }} }}' for to in ("2", ""))
    key = "partial = true\n" + HALL.format(f"suggestion = [{hints}]") + '[[room]]\nid = "2"\n[[room]]\nid = "3"\n'
    with pytest.raises(Refused) as refusal:
        playtest(tmp_path, key)
    for words in ("to rooms 2 and 3", "take the 1 exit that the text suggests", "the ways out of room 1 lead"):
        assert words in str(refusal.value)


def test_a_party_still_searches_floors_under_rules_with_no_search_for_doors(tmp_path):
    hidden = 'item = [{ name = "gem", value = 50, hidden = true }]'
    house = QUIET + '[search]\ndoors = { mechanic = "never" }\nroom = { mechanic = "always" }\nby_square = false\n'
    assert means(playtest(tmp_path, wing('kind = "archway"', hall=hidden), house=house), "secrets") == [1]


def test_a_warning_gives_the_share_of_an_ending_as_the_endings_do():
    plan, hurt = read_plan("classic"), Barrier("hurt", "", (), ("1",), delves=0.72, rooms_lost=3.6)
    assert barrier_in_words(plan, hurt, {"hurt": 0.79}) == (
        "The party was too hurt to go on in 79% of delves. "
        "In 72% of delves that was with a way on still to take, and about 5 of the rooms to see."
    )
    assert barrier_in_words(plan, hurt, {"hurt": 0.72}).count("%") == 1
