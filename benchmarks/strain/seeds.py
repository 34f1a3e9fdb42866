"""Good inputs for the fuzzer to start from."""

import json
import re
import runpy

import msgspec
from PIL import Image
from support import EFFECTS_DUNGEON, GAMES, GRANARY, OWN_RULES, SHARED
from support.pdfs import column
from support.pictures_made import saved

from benchmarks import bestiary
from benchmarks.strain import ROOT
from tenfoot import Crawl
from tenfoot.engine.language.sent import SENDABLE
from tenfoot.engine.language.verbs import VERBS
from tenfoot.prep.parties import party_text
from tenfoot.rulesets import layers

SAMPLES = SHARED / "samples"
TESTS = ROOT / "tests"
WRITTEN = TESTS / "formats/adventures/written"


def files(folder, *patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))]


def from_tests(module, name):
    return runpy.run_path(str(TESTS / module))[name]


def texts(found):
    return [text.encode() for text in found]


def as_json(values):
    return [json.dumps(value).encode() for value in values]


def lines():
    return texts(verb.example for verb in VERBS.values())


def dice():
    return b"d6 2D6+1 2d6x10 d66 d% 4d6kh3 1d6! 2-in-6".split()


def rules():
    return files(ROOT / "examples", "*.toml") + files(layers.PARTIES.parent, "builtin/*.toml")


def own_rules():
    """Each heading by itself, since a smaller file is read more often."""
    sections = re.split(r"\n(?=\[(?:actions|encounters|light|rest|movement))", OWN_RULES.read_text(encoding="utf-8"))
    shared = "[counters." + sections[-1].split("[counters.", 1)[1]
    games = texts(f'extends = "{game}"\n[light]\ntorch = 3' for game in GAMES)
    return [OWN_RULES.read_bytes(), *texts(f"{sections[0]}\n{part}\n{shared}" for part in sections[1:-1]), *games]


def settings():
    return b'light.torch 3|encounters.from "classic"|encounters.every 1|rest.unless ["dark"]|town.coin "gp"'.split(b"|")


def dungeons():
    return [*files(TESTS / "store", "format-*/*dungeon.toml"), EFFECTS_DUNGEON.read_bytes(), GRANARY.read_bytes()]


def tables():
    stored = files(TESTS, "store/format-1/table.txt", "formats/tables/misread/*")
    return stored + files(SAMPLES / "tables", "*")


def parties():
    written = texts(party_text(Crawl.new(game)._game, kind) for game in GAMES for kind in ("toml", "csv"))
    return written + files(TESTS / "formats/misread", "*.csv", "20-*")


def entries():
    """The tests' room entries, three to a book."""
    text = (TESTS / "formats/adventures/entries.txt").read_text(encoding="utf-8")
    found = re.findall(r"(?s)== (.*?) =>[^\n]*\n(.*?)(?=\n== |\Z)", text)
    return [found[first : first + 3] for first in range(0, len(found), 3)]


def markdown_adventures():
    books = ("\n".join(f"## {at}. {name}\n\n{text}\n" for at, (name, text) in enumerate(book, 1)) for book in entries())
    return files(WRITTEN, "*/*.md") + files(ROOT / "examples", "adventures/*/*.md") + texts(books)


def text_adventures():
    books = ("\n".join(f"{at}. {name}: {text}\n" for at, (name, text) in enumerate(book, 1)) for book in entries())
    return files(WRITTEN, "*/*.txt") + texts(books)


def pdf_adventures():
    """Pages as rows of JSON, so that a change moves or rewords some text and does not spoil the file."""
    pages = []
    for book in entries()[:12]:
        paragraphs = [f"*{at}. {name}.* {text[:250]}" for at, (name, text) in enumerate(book, 1)]
        pages.append([(200, 40, "The Keep", 20), *column(50, 80, paragraphs[:2]), *column(320, 80, paragraphs[2:])])
    return texts("\n".join(json.dumps(row[:4]) for row in page) for page in pages)


def note_folders():
    return texts(
        [
            "\f".join(f"{at} {name}.md\n# {name}\n\n{text} See [[2]]." for at, (name, text) in enumerate(book, 1))
            for book in entries()[:12]
        ]
    )


def stat_blocks():
    written = (write(bestiary.invent(1)) for write in (bestiary.text, bestiary.markdown))
    blocks = re.findall(r"\(AC[^\n]{20,200}", "\n".join(text for book in entries() for _, text in book))
    return texts([*written, *blocks[:30]]) + files(TESTS / "formats/tables/misread", "0[2-5]-*")


def bestiaries(*kinds):
    return lambda: [bestiary.bestiary(kind, range(size)) for kind in kinds for size in (1, 2)]


def amounts():
    counts = "2d4 goblins|Dart gnat (2)|a dozen rats|6 torches|50' rope|torch x3, rope; 2 flasks of oil|Locks 2"
    money = "1,200 gp and 3 gems|a ring worth 50 gp|1 gp for 6|2.5 sp|1d6 × 100 cp|½ gp"
    return texts(f"{counts}|{money}|AC 5 [14]|chain mail +1".split("|"))


def price_lists():
    return texts(from_tests("formats/test_price_lists.py", "FILES").values())


def sheets():
    prices = [["Item", "Cost"], ["Torches (6)", 1], ["Rope", "5 sp"]]
    monsters = [["Name", "AC", "HD", "Damage"], ["Imp", 5, 2, "1d4"], ["Ox", 7, "3+1", "1d8"]]
    table = [["d4", "Monster", "Number"], ["1-3", "Goblin", "2d4"], [4, "Ogre", 1]]
    return as_json([prices, monsters, table, from_tests("formats/test_parties_from_elsewhere.py", "ROWS")])


def pictures():
    image = Image.linear_gradient("L").resize((12, 8))
    kinds = (("PNG", "P"), ("PNG", "RGBA"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("JPEG", "RGB"), ("WEBP", "RGB"))
    return [saved(image.convert(mode), kind) for kind, mode in kinds]


def svgs():
    return [
        b'<svg xmlns="http://www.w3.org/2000/svg" width="300mm" height="2" viewBox="0 0 300 2"><use href="#a"/></svg>'
    ]


def edits():
    picture = {"file": "map.png", "width": 400, "height": 300, "feet": 200}
    outline = [[40, 40], [120, 40], [120, 100], [40, 100]]
    return as_json(
        [
            [{"edit": "revise", "at": ["room", "3", "item", 0], "keys": {"name": "opal", "value": 5, "hidden": None}}],
            [{"edit": "revise", "at": ["room", "2", "occupants", 0], "keys": {"monster": "orc", "number": "2d4"}}],
            [{"edit": "add", "at": ["passage"], "keys": {"from": "1", "to": "2", "side": "north", "locked": True}}],
            [{"edit": "add", "at": ["tables", "crypt"], "keys": {"rows": ["2 orcs", "1d4 rats"]}}],
            [{"edit": "add", "at": ["room", "1", "feature"], "keys": {"name": "lever", "effects": [{"do": "noise"}]}}],
            [{"edit": "remove", "at": ["room", "1"]}, {"edit": "renumber", "room": "2", "to": "1"}],
            [{"edit": "split", "at": ["room", "1"], "start": 20, "id": "1a", "heading": "Step"}],
            [{"edit": "merge", "room": "3", "into": "2"}, {"edit": "accept", "room": "1", "nth": 0}],
            [{"edit": "aloud", "room": "1", "words": "Wet steps go down.", "aloud": True}],
            [
                {"edit": "picture", "level": 1, "picture": picture},
                {"edit": "place", "room": "1", "level": 1, "pin": [50, 50], "outline": outline},
            ],
        ]
    )


def orders():
    """Every order and form that a page can send, with and without the fields that may be left out."""
    tests = runpy.run_path(str(TESTS / "web/test_orders.py"))
    found = []
    for kind in SENDABLE:
        tag, fields = kind.__struct_config__.tag, msgspec.structs.fields(kind)
        needed = {field.name: tests["PLAIN"][field.name] for field in fields if field.required}
        usual = {field.name: field.default for field in fields if isinstance(field.default, str | int)}
        plain = {"do": tag} | needed | tests["AIMED"].get(tag, {})
        found += [[plain], [usual | plain]]
    return as_json(found)
