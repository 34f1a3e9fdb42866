"""Each of our own parsers as the fuzzer calls it, with what is done next to whatever it accepts."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from support import GAMES, adventure
from support.pdfs import Placed, pdf_of
from support.scenes import WINCH_ROOM
from support.workbooks import ods, xlsx, zipped

from benchmarks.strain import ROOT, seeds
from tenfoot import Crawl, Refused, TenfootError, recover_crawl
from tenfoot.crawl import do_line
from tenfoot.dice.notation import parse
from tenfoot.engine.language.lines import MAX_LINE, read_line
from tenfoot.engine.language.sent import read_sent
from tenfoot.formats import rasterising
from tenfoot.formats.adventures import sources
from tenfoot.formats.adventures.contents import dungeon_from
from tenfoot.formats.adventures.pdf.pages import lines_in_pdf
from tenfoot.formats.bestiaries import parse_bestiary
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import dungeon_in, read_dungeon
from tenfoot.formats.editing import edited
from tenfoot.formats.kinds import kind_of_file, role_of_file
from tenfoot.formats.prices import read_prices
from tenfoot.formats.tables import parse_tables, read_table_with_calls
from tenfoot.formats.text import as_text
from tenfoot.model import amounts as amount_readers
from tenfoot.model.amounts import armour, counts, lists, money, prices
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.edits import Edit
from tenfoot.model.monsters import Monster
from tenfoot.model.stat_blocks import find_blocks, read_block
from tenfoot.model.viewer import REFEREE
from tenfoot.rulesets.describe import reference_sheet
from tenfoot.rulesets.loading import load_party, load_rules
from tenfoot.rulesets.revising import RulesText
from tenfoot.views.bestiary_listing import bestiary_text


class NotAnInput(TenfootError):
    """The fuzzer's bytes do not describe a page, a sheet or an edit, so there is nothing to give the parser."""


def _described(data, kind):
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise NotAnInput from None


def _typed(data):
    return " ".join(data.decode(errors="replace").split())[:MAX_LINE]


def _some_rules(data):
    return load_rules(GAMES[len(data) % len(GAMES)])


def _read_back(value, kind):
    """Whatever a parser accepts must be fit to store."""
    msgspec.json.decode(msgspec.json.encode(value), type=kind)


def _use_dungeon(dungeon):
    """Whatever is imported or edited must be fit to check, to store and to download."""
    list(flaws(dungeon))
    _read_back(dungeon, Dungeon)
    try:
        dungeon_in("download", dungeon_toml(dungeon))
    except TenfootError as error:
        raise AssertionError(f"Its download is refused: {error}") from None


def _use_monsters(monsters, data):
    _read_back(list(monsters), list[Monster])
    bestiary_text(monsters, _some_rules(data))


def line(data, folder):
    read_line(data.decode(errors="surrogateescape"))


def dice(data, folder):
    parsed = parse(data.decode(errors="surrogateescape"))
    low, high = parsed.bounds()
    assert low <= parsed.roll(lambda sides: 1)[1] <= high
    assert low <= parsed.roll(lambda sides: sides)[1] <= high


def rules(data, folder):
    (folder / "house.toml").write_bytes(data)
    reference_sheet(load_rules("house.toml"))


def own_rules(data, folder):
    (folder / "house.toml").write_bytes(data)
    crawl = Crawl.new("house.toml", seed=len(data))
    for said in ("noise", "wait 4", "forage", "pray", "rest", "encounter 2 orcs", "bluff", "end encounter", "leave"):
        with suppress(Refused):
            crawl.do(said)
    crawl.view()


def setting(data, folder):
    name, _, value = _typed(data).partition(" ")
    (path := folder / "house.toml").write_text(text := '# Ours.\nextends = "classic"\n[light]\ntorch = 4\n')
    RulesText(path, text).with_change(name, value)


def table(data, folder):
    parse_tables("table", as_text("table", data))


def party(data, folder):
    """It may be for any game, so each kind of sheet has a try."""
    (folder / "party").write_bytes(data)
    for game in ("brighter-worlds", "dan-rulez", "cairn", "dungeon-stack"):
        with suppress(TenfootError):
            load_party(load_rules(game), "party")
    load_party(load_rules("old-school"), "party")


def dungeon(data, folder):
    _use_dungeon(dungeon_in("dungeon", as_text("dungeon", data)))


def written_adventure(data, folder):
    role_of_file("book", data)
    (folder / "book").write_bytes(data)
    _use_dungeon(read_dungeon(Path("book")))


def pdf_adventure(data, folder):
    """The pages are read in this process, where a fault is not turned into a refusal."""
    page = []
    for row in data.split(b"\n"):
        with suppress(NotAnInput):
            x, y, text, size = _described(row, tuple[float, float, str, float])
            page.append(Placed(x, y, text.encode("cp1252", "replace").decode("cp1252"), size))
    (path := folder / "book.pdf").write_bytes(pdf_of([page[:30], page[30:]]))
    _use_dungeon(dungeon_from(sources._key("book", lines_in_pdf("book", path, None))))


def note_folder(data, folder):
    notes = (note.partition("\n") for note in data.decode(errors="replace").split("\f"))
    (folder / "notes.zip").write_bytes(zipped({name[:100].replace("\0", "") or "_": text for name, _, text in notes}))
    _use_dungeon(read_dungeon(Path("notes.zip")))


def stat_block(data, folder):
    text = as_text("block", data)
    find_blocks(text)
    if monster := read_block(text):
        _use_monsters([monster], data)


def bestiary(data, folder):
    _use_monsters(parse_bestiary("bestiary", data).monsters, data)


def amounts(data, folder):
    for read in (
        amount_readers.sure_amount_of, amount_readers.sure_item_from, money.things_in, prices.price_in,
        prices.sure_money_in, counts.monsters_of, counts.count_after, armour.armour_class_in, lists.gear_in,
        lists.coins_in, lists.ranks_in,
    ):  # fmt: skip
        with suppress(TenfootError):
            read(_typed(data))


def price_list(data, folder):
    (folder / "prices").write_bytes(data)
    read_prices(Path("prices"))


def sheet(data, folder):
    rows = _described(data, list[list[str | float]])
    book = (xlsx, ods)[len(data) % 2](Sheet=[row[:26] for row in rows])
    (folder / "book").write_bytes(book)
    for read in (read_prices, read_table_with_calls, lambda path: load_party(_some_rules(data), path)):
        with suppress(TenfootError):
            read(Path("book"))
    with suppress(TenfootError):
        bestiary(book, folder)
    kind_of_file("book", book)


def picture(data, folder):
    rasterising.from_pixels("picture", data)


def svg(data, folder):
    rasterising.from_svg("picture", data)


@cache
def _key_to_edit():
    return dungeon_in("key", adventure.KEY)


def edits(data, folder):
    wanted = _described(data, list[Edit])
    _use_dungeon(edited(_key_to_edit(), wanted).dungeon)
    if wanted:
        crawl = Crawl.new(dungeon=_key_to_edit(), seed=1)
        do_line(crawl, read_sent([{"do": "edit_dungeon", "edits": json.loads(data)}]), REFEREE)
        crawl.view()


@cache
def _room_to_play():
    return dungeon_in("winch", WINCH_ROOM)


def orders(data, folder):
    sent = read_sent(_described(data, list))
    crawl = Crawl.new(GAMES[len(data) % len(GAMES)], dungeon=_room_to_play(), seed=1)
    msgspec.json.encode([entry.as_dict() for entry in do_line(crawl, sent, REFEREE)])
    crawl.view()


def damaged_crawl(data, folder):
    with TemporaryDirectory(dir=folder) as scratch:
        (path := Path(scratch, "damaged.tenfoot")).write_bytes(data)
        if recovered := recover_crawl(path, data=scratch).crawl:
            with Crawl.open(recovered) as crawl:
                crawl.view()
                crawl.log()


PARSERS = {
    "lines": (line, seeds.lines),
    "dice": (dice, seeds.dice),
    "orders": (orders, seeds.orders),
    "amounts": (amounts, seeds.amounts),
    "rules": (rules, seeds.rules),
    "own-rules": (own_rules, seeds.own_rules),
    "settings": (setting, seeds.settings),
    "dungeons": (dungeon, seeds.dungeons),
    "edits": (edits, seeds.edits),
    "donjon": (dungeon, lambda: seeds.files(seeds.SAMPLES / "donjon", "*.json")),
    "watabou": (dungeon, lambda: seeds.files(seeds.SAMPLES / "watabou", "*.json")),
    "markdown": (written_adventure, seeds.markdown_adventures),
    "text": (written_adventure, seeds.text_adventures),
    "pdf": (pdf_adventure, seeds.pdf_adventures),
    "notes": (note_folder, seeds.note_folders),
    "stat-blocks": (stat_block, seeds.stat_blocks),
    "bestiary-prose": (bestiary, seeds.bestiaries("text", "Markdown", "Markdown tables")),
    "bestiary-yaml": (bestiary, seeds.bestiaries("Obsidian")),
    "bestiary-csv": (bestiary, seeds.bestiaries("CSV")),
    "bestiary-foundry": (bestiary, seeds.bestiaries("Foundry")),
    "bestiary-toml": (bestiary, seeds.bestiaries("TOML")),
    "tables": (table, seeds.tables),
    "parties": (party, seeds.parties),
    "prices": (price_list, seeds.price_lists),
    "spreadsheets": (sheet, seeds.sheets),
    "pictures": (picture, seeds.pictures),
    "svg": (svg, seeds.svgs),
    "damaged-crawls": (damaged_crawl, lambda: seeds.files(ROOT / "tests/store/format-1", "*-no-map.tenfoot")),
}
