"""Figures of the referee's own, and experience, on sheets and in party files."""

import pytest
from support import BUILT_IN
from support.scripted import Scripted

from tenfoot import BadFile, Crawl, export_party


def imported(path, text, rules="classic"):
    path.write_text(text, encoding="utf-8")
    return Crawl.new(rules, party=path).view().characters


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize("kind", ["toml", "csv"])
def test_they_are_added_changed_removed_and_exported(rules, kind, tmp_path):
    table = Scripted(rules)
    table.do("set Ada own renown 3", "set Ada own Fear of the Dark: -2", "set Ada renown 4", "set Bran renown 1")
    assert table.do("set Bran renown none").text == "Bran: renown is taken off the sheet."
    expected = [{}, {"renown": 4, "fear of the dark": -2}, {}, {}]
    assert [one["own_figures"] for one in table.view.as_dict()["characters"]] == expected
    assert "renown 4, fear of the dark -2" in table.do("party").text
    export_party(table.crawl, tmp_path / f"party.{kind}")
    assert [one.own_figures for one in Crawl.new(rules, party=tmp_path / f"party.{kind}").view().characters] == expected


def test_a_newcomer_or_a_sheet_on_paper_can_have_one():
    table = Scripted("classic", party="none")
    table.do("add character Edda", "set Edda own sanity 40", "add character Finch hp=4 own renown 2")
    assert [one.own_figures for one in table.view.characters] == [{"sanity": 40}, {"renown": 2}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("set Ada strenght 9", "Did you mean strength?"),
        ("set Ada renwon 9", "Did you mean renown?"),
        ("set Ada sanity 9", 'say "set Ada own sanity 9"'),
        ("set Ada own sanity", "a name and a number"),
        ("set Ada own sanity lots", "not a whole number"),
        ("set Ada own hit points 9", "already"),
        ("set Ada own <b> 9", "will not do"),
        ("set Bran own renown none", "no figure of your own"),
    ],
)
def test_a_slip_is_caught(line, message):
    table = Scripted("classic")
    table.do("set Ada own renown 3")
    assert message in table.refused(line)


def test_a_sheet_holds_only_so_many(tmp_path):
    figures = ", ".join(f"omen{number} = 1" for number in range(31))
    with pytest.raises(BadFile, match="at most 30"):
        imported(tmp_path / "party.toml", f'[[character]]\nname = "Edda"\nown_figures = {{ {figures} }}')


@pytest.mark.parametrize("kind", ["toml", "csv"])
def test_experience_is_exported(kind, tmp_path):
    table = Scripted("classic")
    table.do("award Dov 1,045,001")
    export_party(table.crawl, tmp_path / f"party.{kind}")
    again = Crawl.new("classic", party=tmp_path / f"party.{kind}").view().characters
    assert [one.figures["xp"] for one in again] == [4000, 2400, 3000, 1_050_001]


@pytest.mark.parametrize("heading", ["XP", "Exp.", "Experience", "Experience Points", "Current XP", "Total XP"])
def test_a_spreadsheets_experience_is_read_and_what_cannot_be_is_a_note(heading, tmp_path):
    rows = f'Name,Class,HP,{heading},XP for next level\nA,thief,4,"1,100",1200\nB,elf,5,950 / 4000\nC,elf,5,2k or so'
    party = imported(tmp_path / "party.csv", rows)
    assert [one.figures["xp"] for one in party] == [1100, 950, 0]
    assert party[2].notes == [f"{heading}: 2k or so"]


def test_a_game_without_experience_keeps_the_column_as_a_note(tmp_path):
    (one,) = imported(tmp_path / "party.csv", "Name,Skill,Stamina,Luck,XP\nMote,5,18,9,300", "dan-rulez")
    assert (one.notes, "xp" in one.figures) == (["XP: 300"], False)
