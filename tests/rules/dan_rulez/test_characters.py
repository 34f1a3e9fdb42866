"""Dan Rulez: characters, their rolls and loads, the three tables, and the end of play."""

from datetime import UTC, datetime, timedelta

import pytest
from support import rule
from support.scripted import Scripted

ROOM = 'start = "1"\n[[room]]\nid = "1"\n[[passage]]\nfrom = "1"\nto = "outside"\nkind = "opening"\n'
D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
NINE = datetime(2030, 1, 5, 21, 0, tzinfo=UTC)


def sheet(name="Ada", luck=8, gear="lantern = 1, oil = 1", more=""):
    figures = f"skill = 5\nstamina = 20\nluck = {luck}\nskills = {{ climb = 2, sneak = 9 }}"
    return f'[[character]]\nname = "{name}"\n{figures}\ngear = {{ {gear} }}\n{more}\n'


def crawl(party=None, **options):
    return Scripted("dan-rulez", party=party or sheet(), **options)


def carrying(gear="", more=""):
    return crawl(sheet(gear=gear, more=more), house="[light]\ntracked = false")


def dice(told, purpose):
    return [roll.details["dice"] for roll in told.rolls(purpose)]


def passed(told):
    return told.of("roll")[-1].details["passed"]


def play(t, *lines, **options):
    """Give each line the whole script, since an answer runs its line again."""
    return [t.do(line, **options) for line in lines][-1]


@rule("dan-rulez/create.stats")
@pytest.mark.parametrize("totals", [[4, 14, 7, 2], [6, 24, 12, 12]])
def test_a_new_character_rolls_four_figures_and_gets_the_kit(totals):
    t = crawl()
    play(t, "create Edda", "no", create=totals)
    edda = t.sheet("Edda")
    assert [d.removeprefix("1") for d in dice(t.log(), "create")] == ["d3+3", "2d6+12", "d6+6", "2d6"]
    assert [edda[name] for name in ("skill", "stamina", "luck", "pence")] == totals
    assert edda["gear"] == {"knife": 1, "lantern": 1, "oil": 1, "rucksack": 1, "provision": 6}


@rule("dan-rulez/create.stats")
@pytest.mark.parametrize(("roll", "succeeds"), [(8, True), (9, False)])
def test_an_advanced_skill_is_any_name_and_adds_to_skill(roll, succeeds):
    assert passed(crawl().do("set Ada rank goose lore 3", "Ada: test goose lore", check=roll)) is succeeds


@rule("dan-rulez/create.peculiarities")
@pytest.mark.parametrize("answers", [["no"], ["yes", "no"], ["yes", "yes", "no"], ["yes", "yes", "yes"]])
def test_peculiarities_are_rolled_one_by_one_until_a_refusal_or_the_third(answers):
    t = crawl()
    play(t, "create Edda", table=[11, 34, 66])
    offers = []
    for number, answer in enumerate(answers, 1):
        assert dice(t.log(), "table") == ["d66"] * number
        offers.append(t.players_view.asking.text)
        play(t, answer, table=[11, 34, 66], role="player")
    notes = t.sheet("Edda")["notes"]
    assert (t.view.asking, len(t.log().rolls("table"))) == (None, len(answers))
    assert len(set(notes)) == answers.count("yes")
    assert all(note in offer for note, offer in zip(notes, offers, strict=False))


@rule("dan-rulez/create.peculiarities", "dan-rulez/search.lucky-find", "dan-rulez/session.end")
@pytest.mark.parametrize(
    ("name", "die", "totals"),
    [("peculiarities", "d66", D66), ("lucky-find", "d66", D66), ("escape", "2d6", range(2, 13))],
)
def test_each_table_has_its_own_entry_for_every_roll(name, die, totals):
    t = crawl()
    rolls = [t.do(f"roll {name}", table=total, roll=total) for total in totals]
    assert {told.of("roll")[0].details["dice"] for told in rolls} == {die}
    assert len({told[-1].text for told in rolls}) == len(totals)


@rule("dan-rulez/create.peculiarities", "dan-rulez/search.lucky-find", "dan-rulez/session.end")
def test_the_tables_are_marked_as_ours_where_a_referee_can_read_it():
    told = crawl().do("rule", "roll peculiarities", "roll lucky-find", "roll escape")
    assert "Tenfoot's own" in told.text


@rule("dan-rulez/create.peculiarities", "dan-rulez/search.lucky-find", "dan-rulez/session.end")
@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("peculiarities", ["create Edda"]),
        ("lucky-find", ["search with luck"]),
        ("escape", ["end session", "no"]),
    ],
)
@pytest.mark.parametrize(
    ("text", "die"),
    [("Alpha\nBravo\nCharlie\nDelta\n", "d4"), ("d20\n1-2 Alpha\n3 Charlie\n4-20 Delta\n", "d20")],
)
def test_a_file_of_any_die_replaces_a_table(tmp_path, name, lines, text, die):
    (tmp_path / "file.txt").write_text(text, encoding="utf-8")
    (tmp_path / "house.toml").write_text(f'extends = "dan-rulez"\n[tables]\n{name} = "file.txt"', encoding="utf-8")
    t = Scripted(tmp_path / "house.toml", party=sheet(), dungeon=ROOM)
    told = t.do(*lines, table=3, luck=2)
    assert dice(told, "table") == [die]
    assert "Charlie" in told.text


@rule("dan-rulez/check.under")
@pytest.mark.parametrize(
    ("skill", "roll", "succeeds"),
    [
        ("skill", 5, True),
        ("skill", 6, False),
        ("climb", 7, True),
        ("climb", 8, False),
        ("sneak", 11, True),
        ("sneak", 12, False),
    ],
)
def test_a_roll_is_2d6_at_or_under_the_total_and_a_double_six_fails(skill, roll, succeeds):
    told = crawl().do(f"Ada: test {skill}", check=roll)
    assert (dice(told, "check"), passed(told)) == (["2d6"], succeeds)


@rule("dan-rulez/check.luck")
@pytest.mark.parametrize(
    ("luck", "roll", "succeeds", "left"),
    [(8, 8, True, 7), (8, 9, False, 7), (12, 12, False, 11), (0, 2, False, 0)],
)
def test_a_luck_test_costs_one_luck_pass_or_fail(luck, roll, succeeds, left):
    t = crawl(sheet(luck=luck))
    assert (passed(t.do("Ada: test luck", luck=roll)), t.sheet("Ada")["luck"]) == (succeeds, left)


@rule("dan-rulez/check.luck")
def test_a_second_test_is_against_what_is_left():
    t = crawl()
    assert [passed(t.do("Ada: test luck", luck=8)) for _ in range(2)] == [True, False]


@rule("dan-rulez/check.luck")
def test_refusing_a_test_costs_no_luck():
    t = crawl()
    told = t.do("spring pit", "no", damage=3)
    assert (told.rolls("luck"), t.sheet("Ada")["luck"], t.sheet("Ada")["stamina"]) == ([], 8, 17)


@rule("dan-rulez/load.provisions")
@pytest.mark.parametrize(("provisions", "slots"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3)])
def test_three_provisions_share_a_slot(provisions, slots):
    assert carrying(f"provision = {provisions}").sheet("Ada")["slots"] == slots


@rule("dan-rulez/load.pence")
@pytest.mark.parametrize(("pence", "slots"), [(999, 0), (1000, 1), (1999, 1), (2000, 2)])
def test_each_whole_thousand_pence_fills_a_slot(pence, slots):
    saved, found = carrying(more=f"pence = {pence}"), carrying(more="pence = 9")
    found.do(f"take {pence - 9} pence")
    assert saved.sheet("Ada")["slots"] == found.sheet("Ada")["slots"] == slots


@rule("dan-rulez/load.slots")
@pytest.mark.parametrize(
    ("gear", "armour", "slots"),
    [
        ("knife = 1", "none", 1),
        ("greatsword = 1", "none", 2),
        ("", "light", 2),
        ("", "modest", 4),
        ("", "heavy", 6),
    ],
)
def test_big_things_and_armour_fill_more_slots(gear, armour, slots):
    assert carrying(gear, f'armour = "{armour}"').sheet("Ada")["slots"] == slots


@rule("dan-rulez/load.slots")
@pytest.mark.parametrize(("figure", "total"), [("climb", 7), ("luck", 8)])
@pytest.mark.parametrize(("filled", "penalty"), [(12, 0), (13, 4)])
def test_thirteen_slots_take_four_from_all_rolls(figure, total, filled, penalty):
    for roll, succeeds in [(total - penalty, True), (total - penalty + 1, False)]:
        assert passed(carrying(f"brick = {filled}").do(f"Ada: test {figure}", check=roll, luck=roll)) is succeeds


@rule("dan-rulez/load.slots")
def test_eighteen_slots_stop_a_character():
    t = carrying("brick = 18")
    assert "barely move" in t.refused("go")
    assert t.do("drop 1 brick", "go").of("entered")


@rule("dan-rulez/rest.sleep")
@pytest.mark.parametrize(
    ("line", "roll", "after"),
    [
        ("sleep", 3, (5, 13)),
        ("sleep", 12, (8, 20)),
        ("return after 8 hours", 3, (5, 13)),
        ("return after 7 hours", 3, (2, 10)),
    ],
)
def test_eight_hours_restore_luck_and_stamina_up_to_the_starting_figures(line, roll, after):
    t = crawl()
    told = t.do("set Ada luck 2", "harm Ada 10", "leave", line, heal=roll)
    assert (t.sheet("Ada")["luck"], t.sheet("Ada")["stamina"]) == after
    assert set(dice(told, "heal")) <= {"2d6"}


@rule("dan-rulez/rest.sleep")
def test_sleep_in_the_dungeon_takes_48_turns():
    t = crawl(house="[encounters]\nevery = 100")
    t.do("harm Ada 10", "sleep", heal=3)
    assert (t.view.turn, t.sheet("Ada")["stamina"]) == (48, 13)


@rule("dan-rulez/rest.sleep")
def test_only_three_provisions_a_day_restore_stamina():
    t = carrying("provision = 6")
    told = t.do("harm Ada 15", *["eat"] * 4, heal=2)
    assert ([d.removeprefix("1") for d in dice(told, "heal")], t.sheet("Ada")["stamina"]) == (["d6"] * 3, 11)
    t.do("leave", "return after 1 day", "eat", heal=2)
    assert t.sheet("Ada")["stamina"] == 11 + 2 + 2


@rule("dan-rulez/harm.stamina")
@pytest.mark.parametrize(("harm", "status"), [(19, "well"), (20, "dying"), (21, "dead")])
def test_zero_stamina_is_dying_and_below_is_dead(harm, status):
    t = crawl(sheet() + sheet("Bran"))
    t.do(f"harm Ada {harm}")
    assert (t.sheet("Ada")["status"], bool(t.view.asking)) == (status, status == "dying")


@rule("dan-rulez/harm.stamina")
@pytest.mark.parametrize(("answer", "after"), [("yes", ("well", 1)), ("no", ("dead", 0))])
def test_outside_a_fight_friends_get_one_chance_to_heal(answer, after):
    t = crawl(sheet() + sheet("Bran"))
    t.do("harm Ada 20", answer)
    assert (t.sheet("Ada")["status"], t.sheet("Ada")["stamina"]) == after


def until_ten(**options):
    t = crawl(now=NINE, **options)
    t.do("session ends 22:00", now=NINE)
    return t


def at(minutes):
    return NINE + timedelta(minutes=minutes)


@rule("dan-rulez/session.end")
def test_everyone_sees_the_countdown_and_is_warned_once():
    t = until_ten()
    assert (t.view.session_minutes, t.crawl.view("player", now=at(20)).session_minutes) == (60, 40)
    warnings = [len(t.do("wait", now=at(minutes)).of("announced")) for minutes in (10, 55, 59)]
    assert (warnings, t.view.asking) == ([0, 1, 0], None)


@rule("dan-rulez/session.end")
def test_a_time_after_midnight_is_tomorrow():
    t = crawl()
    t.do("session ends 0:30", now=NINE)
    assert t.view.session_minutes == 210


@rule("dan-rulez/session.end")
def test_when_time_is_up_only_the_referee_is_asked_and_may_extend():
    t = until_ten()
    t.do("wait", now=at(60))
    assert t.view.asking
    t.refused("yes", role="player")
    told = t.do("no", now=at(60))
    assert (told.rolls("luck"), bool(t.view.room)) == ([], True)
    before = t.view.session_minutes
    t.do("session extend 30", now=at(60))
    assert t.view.session_minutes == before + 30 > 30


@rule("dan-rulez/session.end")
def test_an_extension_runs_from_the_referees_answer():
    t = until_ten(house="[session]\nextension = 15")
    t.do("wait", now=at(60))
    t.do("no", now=at(80))
    assert t.view.session_minutes == 15


@rule("dan-rulez/session.end")
@pytest.mark.parametrize("dungeon", [ROOM, None])
def test_whoever_fails_or_refuses_the_luck_test_rolls_to_escape(dungeon):
    t = until_ten(party=sheet() + sheet("Bran") + sheet("Cora"), dungeon=dungeon)
    play(t, "wait", "yes", "yes", "yes", "no", luck=[8, 9], table=7, now=at(61))
    rolls = [(roll.details["who"], roll.details["dice"]) for roll in t.log("player").rolls("table")]
    assert rolls == [("Bran", "2d6"), ("Cora", "2d6")]
    assert [t.sheet(name)["luck"] for name in ("Ada", "Bran", "Cora")] == [7, 7, 8]
    assert (t.view.room, t.view.asking, t.view.session_minutes) == (None, None, None)


@rule("dan-rulez/session.end")
def test_a_party_that_is_out_in_time_rolls_nothing():
    t = until_ten(dungeon=ROOM)
    t.do("go out", now=at(59))
    told = t.do("note all out", now=at(61))
    assert (told.of("roll"), t.view.asking, t.view.session_minutes) == ([], None, None)


@rule("dan-rulez/session.end")
def test_a_party_that_walks_out_after_the_time_was_still_inside():
    t = until_ten(dungeon=ROOM)
    t.do("go out", now=at(70), role="player")
    assert t.view.asking


@rule("dan-rulez/session.end")
def test_the_real_time_is_an_input():
    assert "now=" in crawl().refused("session ends 22:00")
