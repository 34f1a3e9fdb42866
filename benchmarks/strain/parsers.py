"""Each of our own parsers as the fuzzer calls it, with good inputs to start from."""

from benchmarks.strain import ROOT
from tenfoot import Crawl
from tenfoot.dice.notation import parse
from tenfoot.engine.language.lines import read_line
from tenfoot.engine.language.verbs import VERBS
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeons import dungeon_in
from tenfoot.formats.tables import parse_tables
from tenfoot.formats.text import as_text
from tenfoot.prep.parties import party_text
from tenfoot.rulesets import layers
from tenfoot.rulesets.describe import reference_sheet
from tenfoot.rulesets.loading import load_party, load_rules

SAMPLES = ROOT.parent / "shared/samples"
STORED = ROOT / "tests/store/format-1"
_SHEETS = ("old-school", "brighter-worlds", "dan-rulez")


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


def table(data, folder):
    parse_tables("table", as_text("table", data))


def party(data, folder):
    (folder / "party").write_bytes(data)
    load_party(load_rules(_SHEETS[len(data) % len(_SHEETS)]), "party")


def dungeon(data, folder):
    list(flaws(dungeon_in("dungeon", as_text("dungeon", data))))


def _files(*patterns):
    return lambda: [path.read_bytes() for folder, pattern in patterns for path in sorted(folder.glob(pattern))]


def _parties():
    """Each with three lengths, since the length chooses the rules."""
    texts = [party_text(Crawl.new(name)._game, kind) for name in _SHEETS for kind in ("toml", "csv")]
    return [(text + "\n" * more).encode() for text in texts for more in range(len(_SHEETS))]


PARSERS = {
    "lines": (line, lambda: [verb.example.encode() for verb in VERBS.values()]),
    "dice": (dice, lambda: b"d6 2D6+1 2d6x10 d66 d% 4d6kh3 1d6! 2-in-6".split()),
    "rules": (rules, _files((ROOT / "examples", "*.toml"), (layers.PARTIES.parent, "builtin/*.toml"))),
    "dungeons": (dungeon, _files((STORED, "dungeon.toml"))),
    "tables": (table, _files((SAMPLES / "tables", "*"), (STORED, "table.txt"))),
    "parties": (party, _parties),
    "donjon": (dungeon, _files((SAMPLES / "donjon", "*.json"))),
    "watabou": (dungeon, _files((SAMPLES / "watabou", "*.json"))),
}
