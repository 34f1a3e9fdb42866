"""The dungeon's stack of tokens, and what feeds it."""

from support import rule
from support.effects import door_of, notices
from support.scripted import Scripted, two_rooms

PARTY = "".join(
    f"""
    [[character]]
    name = "{name}"
    skill = 5
    stamina = {stamina}
    luck = 9
    gear = {{ lantern = 1, oil = 3, provision = 3 }}
    """
    for name, stamina in (("Ada", 14), ("Bran", 3))
)


def crawl(door=""):
    return Scripted("dungeon-stack", party=PARTY, dungeon=two_rooms(door=door))


def left(table):
    return tuple(table.players_view.decks[0].left.values())


def draw_an_encounter_token(table):
    """They come last in the stack, so the highest roll gives one."""
    if not left(table)[1]:
        table.do("reset stack")
    return table.do("wait", draw=[sum(left(table)), 1])


@rule("dungeon-stack/deck.stack", "dungeon-stack/trigger.draw")
def test_the_stack_has_2_tokens_a_player_and_one_encounter_token_and_one_is_drawn_a_turn():
    table = crawl()
    assert table.view.decks[0].left == {"player's token": 4, "Encounter token": 1}
    assert len(notices(table.do("wait 3", draw=1).public, "card_drawn")) == 3
    assert left(table) == (1, 1)


@rule("dungeon-stack/deck.stack")
def test_it_is_shuffled_only_when_it_runs_out():
    table = crawl()
    told = table.do("wait 5")
    assert sorted(one.details["card"] for one in notices(told, "card_drawn")) == [
        "Encounter token", *["player's token"] * 4,
    ]  # fmt: skip
    assert not notices(told, "deck_shuffled")
    assert notices(table.do("wait", draw=1), "deck_shuffled")
    assert left(table) == (3, 1)


@rule("dungeon-stack/counter.encounter tokens", "dungeon-stack/encounter.luck")
def test_every_third_encounter_token_calls_a_check_and_nothing_else_does():
    table = crawl()
    checked = []
    for _ in range(6):
        draw_an_encounter_token(table)
        checked.append(bool(table.view.asking))
        if table.view.asking:
            assert "Test your Luck" in table.view.asking.text
            table.do("yes", draw=[sum(left(table)) + 1, 1], luck=2)
    assert checked == [False, False, True] * 2
    assert table.view.next_check is None


@rule("dungeon-stack/trigger.noise")
def test_noise_adds_another_encounter_token():
    table = crawl()
    table.do("noise", "noise")
    assert left(table) == (4, 2)
    table.do("wait", "noise", draw=1)
    assert left(table) == (3, 3)
    table.do("leave", "return")
    assert left(table) == (4, 1)


@rule("dungeon-stack/light.uses")
def test_a_lantern_lasts_two_draws_of_an_encounter_token():
    table = crawl()
    table.do("wait 4", draw=1)
    table.do("wait")
    assert [(light.name, light.uses) for light in table.view.lights] == [("lantern", 1)]
    assert draw_an_encounter_token(table).of("light_out")
    assert not table.view.lit


@rule("dungeon-stack/doors.bash")
def test_bashing_a_door_costs_1_stamina_a_turn():
    table = crawl('stuck = true\nmaterial = "iron-bound"')
    assert len(table.do("bash north", draw=1).of("turn")) == 3
    assert (table.sheet("Ada")["stamina"], door_of(table.view).door) == (11, "broken")


@rule("dungeon-stack/doors.bash")
def test_nobody_spends_their_last_stamina_on_a_door():
    table = crawl('stuck = true\nmaterial = "iron-bound"')
    assert "Bran cannot spare 1 Stamina." in table.do("Bran: bash north", draw=1).text
    assert (table.sheet("Bran")["stamina"], table.view.turn) == (1, 2)


@rule("dungeon-stack/action.barricade")
def test_barricading_takes_a_turn_and_1_stamina_and_is_loud():
    table = crawl("open = true")
    told = table.do("Bran: barricade north", draw=1)
    assert (table.view.turn, table.sheet("Bran")["stamina"]) == (1, 2)
    assert told.of("noise")
    assert left(table) == (3, 2)
    assert (door_of(table.players_view).door, door_of(table.players_view).held) == ("shut", ["barred"])
    assert table.do("go north", draw=1).of("entered")


@rule("dungeon-stack/trigger.eating")
def test_eating_is_loud():
    table = crawl()
    assert table.do("Ada: eat", draw=1).of("noise")
    assert left(table) == (3, 2)
