"""Players learn nothing of effects until they happen where the party can tell."""

import pytest
from support import BUILT_IN
from support.effects import ARCH, OPENS, SAYS, VAULT, door_of, feature, lever, monster, power, third_room
from support.offered import coming, offers
from support.players import attempt
from support.scripted import Scripted, two_rooms

from tenfoot import Refused, journal_markdown, map_svg, odds

every = pytest.mark.parametrize("rules", BUILT_IN)
DOOM = '{ do = "kill" }, { do = "summon", monster = "orc" }, { do = "move", room = "2" }'
NEAR = ("use lever", "use brick", "take cup", "go north", "noise", "wait", "talk")


def chances(crawl, line):
    try:
        return odds(line, crawl=crawl, role="player")
    except Refused as refusal:
        return str(refusal), refusal.aside


def known(table, lines=NEAR):
    """All that players can find out without acting."""
    crawl = table.crawl
    return {
        "view": table.players_view,
        "log": [entry.as_dict() for entry in crawl.log("player")],
        "journal": journal_markdown(crawl, "player"),
        "map": map_svg(crawl, "player"),
        "offers": offers(crawl, "player"),
        "coming": coming(crawl, "player"),
        "completions": [crawl.complete(start, "player") for start in ("", "use ", "search ", "go ")],
        "odds": [chances(crawl, line) for line in lines],
    }


def play_alike(plain, secretive, lines, **totals):
    assert known(plain) == known(secretive)
    for line in lines:
        for table in (plain, secretive):
            table.do(**totals)
        assert attempt(plain.crawl, line, "player") == attempt(secretive.crawl, line, "player"), line
    assert known(plain) == known(secretive)


@every
def test_what_a_feature_does_and_when_is_not_shown(rules):
    cup = 'item = [{ name = "cup" }]'
    plain = Scripted(rules, dungeon=two_rooms(here=cup + feature(""), door=VAULT))
    others = (feature(DOOM, more="once = true\nchance = 3\nid = 'doom'"), feature(DOOM, "leave"))
    for other in others:
        secretive = Scripted(rules, dungeon=two_rooms(here=cup + other, door=VAULT))
        assert known(plain) == known(secretive)


@every
def test_hidden_features_that_do_not_fire_are_not_shown(rules):
    moments = ("cross", "open", "noise", "turn", "leave", "encounter", "encounter end")
    hidden = "".join(feature(DOOM, on, name=f"brick {on}", more="hidden = true\nchance = 5") for on in moments)
    if rules != "brighter-worlds":  # There, whatever can be found gives a tell.
        hidden += feature(DOOM, name="brick", more="hidden = true")
    here = 'item = [{ name = "cup" }]' + feature(SAYS)
    plain, secretive = (Scripted(rules, dungeon=two_rooms(here=here + more, door=ARCH)) for more in ("", hidden))
    lines = ("use brick", "search brick", "use", "take cup", "noise", "wait", "go north", "go south")
    play_alike(plain, secretive, lines, trigger=6)
    assert len(secretive.log().rolls("trigger")) >= 5


@every
def test_powers_that_are_not_used_are_not_shown(rules):
    powers = [power(DOOM, on, "chance = 5,") for on in ("hit", "encounter", "encounter end")]
    figures = "figures = { hp = 99, grit = 99, stamina = 99, attack = 20, skill = 20, initiative = 9 }"
    plain, secretive = (
        Scripted(rules, dungeon=two_rooms() + monster("imp", *its, keys=figures)) for its in ([], powers)
    )
    for table in (plain, secretive):
        table.do("encounter 1 imp", trigger=6)
    play_alike(plain, secretive, ("fight", "fight"), trigger=6, damage=1)
    assert len(secretive.log().rolls("trigger")) > 1


def test_what_a_timer_will_do_is_not_shown():
    plain, secretive = (lever(f'{{ do = "timer", name = "sand", effects = [{effects}] }}') for effects in ("", DOOM))
    play_alike(plain, secretive, ["Ada: use lever"])


@every
@pytest.mark.parametrize("held", ["locked = true", "secret = true"])
def test_a_door_that_opens_out_of_sight_shows_nothing_until_the_party_comes_to_it(rules, held):
    far = third_room(door=f'id = "vault"\n{held}')
    plain, worked = (lever(effects, rules, door=ARCH, more=far) for effects in ("", OPENS))
    for table in (plain, worked):
        table.do(
            "go north", *(["open east"] if "locked" in held else []), "go south", "use lever", role="player", search=6
        )
    lines = ("go north", "go north, east", "go B", "go out")
    assert known(plain, lines) == known(worked, lines)
    worked.do("go north", role="player")
    assert door_of(worked.players_view, "east").door == "open"


def test_the_way_out_does_not_go_by_a_door_that_opened_unseen():
    rooms = "".join(f'[[room]]\nid = "{n}"\n{{}}\n' if n == 4 else f'[[room]]\nid = "{n}"\n' for n in range(1, 5))
    ways = "".join(f'[[passage]]\nfrom = "{n}"\nto = "{n + 1}"\nside = "north"\n{ARCH}\n' for n in range(1, 4))
    ways += f'[[passage]]\nfrom = "1"\nto = "outside"\nside = "south"\n{ARCH}\n'
    ways += f'[[passage]]\nfrom = "3"\nto = "outside"\nside = "east"\n{VAULT}\n'
    plain, worked = (Scripted(dungeon=rooms.format(feature(effects)) + ways) for effects in ("", OPENS))
    for table in (plain, worked):
        table.do("go north", "go north", "go north", "use lever", role="player")
    assert plain.do("go out", role="player") == worked.do("go out", role="player")


def test_a_door_that_locks_unseen_beside_the_party_is_seen_to_open_afterwards():
    table = lever('{ do = "shut", passage = "vault", locked = true }', door='id = "vault"')
    before = door_of(table.players_view)
    table.do("use lever")
    assert door_of(table.players_view) == before
    table.do("open north")
    assert door_of(table.players_view).held == ["locked"]
    table.do("break north")
    assert door_of(table.players_view).door == "open"
