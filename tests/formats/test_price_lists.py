"""Price lists, as people write them."""

import pytest
from support import rule
from support.scripted import Scripted
from support.workbooks import xlsx

from tenfoot import BadFile
from tenfoot.formats.prices import read_prices

cases = pytest.mark.parametrize
USUAL = {"torch": (100, 6), "rope": (100, 1), "chalk": (5, 1)}
FILES = {
    "plain.csv": 'Item,Cost,Weight\nTorches (6),1 gp,20\n"Rope, 50\'",1,50\nChalk,5 cp,1\nTotal,2.05,71',
    "german.csv": "Hobs Laden\n\nGewicht;Ware;Preis\n20;Torches (6);1,00\n50;Rope;1\n1;Chalk;0,05",
    "silver.tsv": "#\tName\tQty\tCost (sp)\n1\tTorch\t6\t10\n2\tRope\t1\t1 gp\n3\tChalk\t\t.5",
    "metals.csv": "Gear,gp,sp,cp\nTorches x6,1,,\nRope,-,9,10\nChalk,,,5",
    "units.csv": "Item,Price,Coin,Sell price\n6 torches,1,gp,0.5\nRope,10,sp,5\nChalk,5,cp,2",
    "beside.md": "|Item|Cost|Item|Cost|\n|-|-|-|-|\n| **Torches** (6) | 1 | [[Rope]] | 1 |\n| Chalk | 5 cp | | |",
    "note.md": "---\ntags: shop\n---\n# Shop 2\n## Small (cp)\n- Chalk: 5\n## Large\n- Rope - 1\n1. Torches (6) | 1 gp",
    "typed.txt": "Price list 2024\nTorches (6) | 1 gp\nRope, 50' 1\nSundries\nChalk ...... 5 cp",
    "page.html": "<table><tr><th>Item<th>Cost in sp<tr><td>6 torches<td>10<tr><td>Rope<td>10<tr><td>Chalk<td>½</table>",
    "keys.yaml": "light:\n  torch: 1 gp for 6\nrope: {price: 1, weight: 5}\nmore:\n  - name: Chalk\n    cost: 5 cp",
    "export.json": '[{"name": "Torches (6)", "cost": {"unit": "gp", "quantity": 1}}, {"Rope": 1, "Chalk": 0.05}]',
    "rules.toml": '[town.prices]\ntorch = "1 gp for 6"\nrope = 1\nchalk = "5 cp"',
}


def read(tmp_path, text, name="prices.txt"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_prices(tmp_path / name)


@cases("name", FILES)
def test_each_kind_of_file(name, tmp_path):
    assert read(tmp_path, FILES[name], name) == (USUAL, [])


def test_each_sheet_of_a_workbook_is_read_and_another_kind_of_table_is_not(tmp_path):
    sheets = {
        "Gear": [["Item", "Cost"], ["Torches (6)", 1], ["Rope", 1]],
        "Small": [["Item", "Cost (cp)"], ["Chalk", 5]],
        "Party": [["Name", "Class", "Level"], ["Ada", "thief", 3]],
    }
    prices, (unread,) = read(tmp_path, xlsx(**sheets), "shop.xlsx")
    assert prices == USUAL
    assert unread == '"Ada, thief, 3" (sheet "Party", row 2) was left out: it has no price that is sure.'


@cases(
    ("line", "gear", "price"),
    [
        ("Plate armour, 1,000 gp", "plate armour", (100_000, 1)),
        ("Sword, two-handed   15 gp   1d10", "two-handed sword", (1500, 1)),
        ("Iron spikes (12): 1 gp", "spike", (100, 12)),
        ("Rations (standard, 1 week) 5 gp", "provision", (500, 7)),
        ("Oil (1 flask) 2 gp 5 sp", "oil", (250, 1)),
        ("10' pole 2 silver pieces", "pole", (20, 1)),
        ("Thieves’ tools (25 gp)", "tools", (2500, 1)),
        ("Arrows (quiver of 20) 5", "arrow", (500, 20)),
        ("Candle 3p each", "candle", (300, 1)),
        ("Club: free", "club", (0, 1)),
    ],
)
def test_a_line(line, gear, price, tmp_path):
    assert read(tmp_path, line) == ({gear: price}, [])


@cases(
    "line",
    [
        "Horse varies", "Mule 50-100 gp", "Mule 50 - 100 gp", "Axe 4 50", "Bow,25,30", "Bow | 25 | 30", "Ship 1.000",
        "Room 5 sp a night", "A meal costs 2 sp", "Gem 2d6 gp", "Pin 0.001 gp", "Map $5", "2 Lantern 10 gp",
        "Torches (6) 1 gp for 3", "Rope 2 gp", "Debt -5 gp",
    ],
)  # fmt: skip
def test_what_is_not_sure_is_reported_and_never_guessed(line, tmp_path):
    prices, (unread,) = read(tmp_path, f"Rope 1 gp\n{line}")
    assert prices == {"rope": (100, 1)}
    assert "(line 2) was left out" in unread


def test_namesakes(tmp_path):
    lines = "Sack (large) 2\nSack (small) 1\nRations (iron, 7 days) 15\nRations (standard, 7 days) 5"
    prices, (unread,) = read(tmp_path, lines)
    assert prices == {"large sack": (200, 1), "small sack": (100, 1), "provision": (500, 7)}
    assert "(line 3) was left out: the rules know only one kind" in unread


@cases(
    ("text", "message"),
    [
        ("Item,Cost (credits)\nRope,5", r"prices.txt: no prices could be read(?s:.*)\(line 2\)"),
        ('Item,Cost\n"Rope,5\nPole,1', "prices.txt, line 2: a quote"),
        ("Rope 1 gp\n" * 501, "prices.txt, line 501: there are more rows than the limit of 500"),
        ("Rope " * 9000, "prices.txt, line 1: there are more characters"),
        ('{"rope": ', "prices.txt, line 1: this JSON is broken"),
        ("[" * 900 + "]" * 900, "prices.txt"),
        ("Cost,Weight\n1 gp,20\n10 gp,30", "prices.txt: no prices could be read"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused(text, message, tmp_path):
    with pytest.raises(BadFile, match=message):
        read(tmp_path, text)


@rule("every/town.shop")
@cases(("rules", "coin"), [("classic", "gp"), ("dan-rulez", "pence")])
def test_a_table_file_replaces_the_price_list(rules, coin, tmp_path):
    (path := tmp_path / "hob.csv").write_text("Item,Cost\nTorches (4),2\nMirror,1200\nHorse,varies", encoding="utf-8")
    table = Scripted(rules)
    before = table.do("prices").text
    told = table.do("take 2000 coins", "leave", f"prices {path}")
    assert 'The price list is now hob.csv, with 2 prices.\n"Horse, varies" (line 4) was left out' in told.text
    assert "no price for oil, lanterns, provisions or spikes" in told.text
    assert "hob" not in table.log("player").text
    assert table.do("prices", role="player").text == f"4 torches: 2 {coin}\n1 mirror: 1,200 {coin}"
    assert f"1,200 {coin}" in table.do("buy mirror").text
    assert "no" in table.refused("buy rope")
    assert "Only the referee" in table.refused(f"prices {path}", role="player")
    table.do("set town.prices as it was")
    assert table.do("prices").text == before
