"""Dan Rulez: getting out of a melee, travelling, and what Luck can do."""

import pytest
from support import rule
from support.players import EVENING
from support.scripted import Scripted

cases = pytest.mark.parametrize
ADA = (
    'character = [{ name = "Ada", skill = 5, stamina = 40, luck = 8, weapon = "%s", gear = { lantern = 1, oil = 4 } }]'
)
END_OF_ROUND = 4
"""After Ada's two tokens and the rat's one."""


def melee(weapon="knife", **options):
    table = Scripted("dan-rulez", party=ADA % weapon, **options)
    table.do("encounter 1 rat level 1", reaction=1)
    return table


@rule("dan-rulez/fight.withdraw")
def test_once_in_melee_fleeing_is_two_turns_of_withdrawing():
    table = melee()
    table.do("fight", initiative=END_OF_ROUND)
    told = table.do("flee", escape=2, oppose=2)
    assert (told.rolls("escape"), table.sheet("Ada")["withdrawing"]) == ([], "withdrawing")
    table.do("flee", initiative=[1, 3])
    assert table.view.encounter
    table.do("flee", initiative=[1, 3])
    assert table.view.encounter is None


@rule("dan-rulez/fight.withdraw")
def test_before_any_blow_a_run_roll_still_gets_the_party_away():
    table = melee()
    assert (len(table.do("flee", escape=12, oppose=2).rolls("escape")), table.view.encounter) == (1, None)


@rule("dan-rulez/fight.withdraw")
@cases(("between", "gone"), [("note they trade blows", True), ("harm Al 2", False), ("block Al", False)])
def test_on_paper_someone_leaves_by_withdrawing_twice_unless_hurt_or_blocked_in_between(between, gone):
    table = Scripted("dan-rulez", party='character = [{ name = "Al" }, { name = "Bo" }]')
    table.do("encounter 2 ogres", "Al: withdraw", between, "Al: withdraw")
    assert [one.withdrawing for one in table.view.characters] == ["withdrawn" if gone else "withdrawing", ""]


@rule("dan-rulez/fight.melee")
@cases(("line", "luck", "wins"), [("fight with luck", 8, True), ("fight with luck", 9, False), ("fight", 2, False)])
def test_luck_can_win_a_tie(line, luck, wins):
    told = melee().do(line, initiative=[1, 3], attack=7, luck=luck, damage=1)
    assert [entry.details["who"] for entry in told.of("harmed")] == (["the rat"] if wins else [])


@rule("dan-rulez/fight.melee")
@cases(
    ("weapon", "row"),
    [
        ("staff", [2, 4, 4, 4, 4, 6]), ("hammer", [1, 2, 4, 6, 8, 10]), ("spear", [4, 4, 6, 6, 8, 8]),
        ("longsword", [4, 6, 8, 8, 10, 12]), ("mace", [2, 4, 4, 6, 6, 8]), ("polearm", [2, 4, 4, 8, 12, 14]),
        ("maul", [1, 2, 3, 6, 12, 13]), ("greatsword", [2, 4, 8, 10, 12, 14]), ("club", [1, 1, 2, 3, 6, 8]),
        ("shield", [2, 2, 2, 4, 4, 6]), ("bow", [2, 4, 6, 8, 8, 10]), ("crossbow", [4, 4, 6, 8, 8, 8]),
        ("fusil", [2, 4, 4, 6, 12, 18]), ("pistolet", [2, 2, 4, 4, 6, 12]), ("gigantic beast", [4, 8, 12, 12, 16, 18]),
    ],
)  # fmt: skip
def test_every_weapon_has_its_row(weapon, row):
    table, dealt = melee(weapon), []
    for face in range(1, 7):
        dealt.append(
            table.do("fight", initiative=[1, 3], attack=[11, 3], damage=face).of("harmed")[0].details["amount"]
        )
        table.do("undo")
    assert dealt == row


@rule("dan-rulez/fight.stack", "dan-rulez/fight.melee")
def test_the_log_says_whose_token_is_drawn_and_who_attacks_whom():
    text = melee().do("fight", initiative=[3, 3], attack=[4, 9], damage=1).text
    for words in (
        "by hand: the rat",
        "The rat rolls to attack",
        "Ada rolls to defend",
        "attacks Ada, and scores 9 against 14",
    ):
        assert words in text


@rule("dan-rulez/check.luck")
@cases(
    ("line", "words"),
    [
        (
            "check",
            "Ada, will you Test your Luck to avoid an encounter? "
            "The chance is 72%, and it costs 1 Luck. No means an encounter.",
        ),
        ("end session", "to get out safely? The chance is 72%, and it costs 1 Luck. No means a roll for what becomes"),
    ],
)
def test_a_luck_test_says_what_it_is_for_its_chance_and_what_no_means(line, words):
    table = Scripted("dan-rulez", party=ADA % "knife")
    table.do(line)
    assert words in table.view.asking.text


@rule("dan-rulez/check.luck")
def test_a_party_with_no_names_is_not_addressed_as_a_character():
    table = Scripted("dan-rulez", party="none")
    table.do("check")
    assert table.view.asking.text.startswith("Whoever it falls to, will you Test your Luck")


@rule("dan-rulez/session.end")
@cases(("lines", "tested"), [(["travel 5"], False), (["travel 5", "wait"], True), (["wait"], True)])
def test_a_party_that_is_overland_has_no_dungeon_to_escape(lines, tested):
    table = Scripted("dan-rulez")
    table.do(*lines, "end session", now=EVENING)
    assert bool(table.view.asking) is tested


@rule("dan-rulez/doors.bash")
@cases("party", [None, "none"])
def test_an_unbreakable_door_gives_only_once_the_referee_says_that_they_have_the_tool(party):
    table = Scripted("dan-rulez", party=party)
    table.do("add door east unbreakable")
    assert "set east breakable" in table.refused("bash east")
    assert table.do("set east breakable", "bash east").of("door_opened")


@rule("dan-rulez/doors.bash")
@cases(
    ("line", "turns"),
    [("bash iron", 6), ("bash stone door", 6), ("bash iron bound oak", 3), ("everyone: bash iron-bound", 3)],
)
def test_from_a_book_the_line_says_what_the_door_is_made_of(line, turns):
    table = Scripted("dan-rulez", house="encounters.every = 0")
    assert (len(table.do(line).of("door_opened")), table.view.turn) == (1, turns)


@rule("dan-rulez/load.pence")
@cases("money", ["5000 silver pence", "5000p"])
def test_five_thousand_pence_fill_five_slots(money):
    table = Scripted("dan-rulez", party=ADA % "knife")
    before = table.sheet("Ada")["slots"]
    table.do(f"take {money}")
    assert (table.view.coins, table.sheet("Ada")["slots"] - before) == (5000, 5)
