"""The public interface. A line may be added to promised.txt, and none may ever be changed or removed."""

import inspect
import re
from typing import get_args

import click
from store import stored
from support import EFFECTS_DUNGEON, ROOT
from support.campaigns import CRYPT, clear_the_crypt
from support.effects import lever
from support.scenes import WINCH_ROOM
from support.scripted import Scripted
from support.serving import Server

import tenfoot
from tenfoot import mechanics
from tenfoot.cli.main import main
from tenfoot.errors import RefusalCode
from tenfoot.model.events import kinds
from tenfoot.model.events.base import Notice
from tenfoot.web.app import _routes

PROMISED = (ROOT / "tests/promised.txt").read_text(encoding="utf-8").splitlines()

MORE_MAPS = ("View.characters.modifiers", "View.encounter.groups.figures", "View.carried.metals", "View.in_town.metals")
"""Parts of a view, added since format 1, whose keys are data."""


def calls():
    """Each function and method, and each of its arguments with its place and its default."""
    exported = {name: getattr(tenfoot, name) for name in tenfoot.__all__}
    yield from (f"tenfoot.mechanics.{name}" for name in mechanics.__all__)
    yield from (f"Refused.code={code}" for code in get_args(RefusalCode))
    methods = {f"Crawl.{name}": getattr(tenfoot.Crawl, name) for name in vars(tenfoot.Crawl) if name[0] != "_"}
    for name, thing in (exported | methods).items():
        yield f"tenfoot.{name}"
        given = inspect.signature(thing).parameters.values() if inspect.isroutine(thing) else []
        for place, argument in enumerate(one for one in given if one.name != "self"):
            where = "keyword" if argument.kind is argument.KEYWORD_ONLY else place
            default = "" if argument.default is argument.empty else f" = {argument.default!r}"
            yield f"tenfoot.{name}({where}: {argument.name}{default})"


def commands(command=main, name="tenfoot"):
    yield name
    for option in command.params:
        yield f"{name} {option.opts[0] if isinstance(option, click.Option) else option.name.upper()}"
    for word in command.list_commands(None) if isinstance(command, click.Group) else []:
        yield from commands(command.get_command(None, word), f"{name} {word}")


def routes():
    for route in _routes():
        if re.search("/(api|files)/", route.path):
            yield from (f"{method} {route.path}" for method in sorted(route.methods - {"HEAD"}))


def results():
    crawl = tenfoot.Crawl.new(dungeon="sample", seed=1)
    yield from (f"View.{name}" for name in crawl.view().as_dict())
    yield from (f"Entry.{name}" for name in crawl.do("roll d6")[0].as_dict())
    yield from (f"Odds.{name}" for name in tenfoot.odds("wait").as_dict())
    yield from (f"Flaw.{name}" for name in tenfoot.Flaw.__struct_fields__)
    (table,) = tenfoot.read_tables(ROOT / "examples/wanderers.txt")
    yield from (f"RollTable.{name}" for name in table.as_dict())
    yield from (f"TableRoll.{name}" for name in table.roll(1).as_dict())
    report = tenfoot.simulate(runs=1).as_dict()
    yield from (f"Report.{name}" for name in report)
    yield from (f"Report.results.{name}" for name in report["results"][0])
    yield from (f"Report.results.metrics.{name}" for name in report["results"][0]["metrics"])
    yield from inner_keys("Tuning", tenfoot.tune("light.torch=4,6", "harm=1", runs=1, turns=1).as_dict())
    yield from (f"DungeonReport.{name}" for name in tenfoot.report_dungeon(runs=1, progress=lambda *_: False).as_dict())


def inner_keys(name, value):
    """The keys of a record or of a list's records, and of the records inside those."""
    if isinstance(value, list):
        for part in value:
            yield from inner_keys(name, part)
    elif isinstance(value, dict):
        for key, part in value.items():
            yield f"{name}.{key}"
            if key not in stored.USERS_MAPS and f"{name}.{key}" not in (*MORE_MAPS, "Tuning.used"):
                yield from inner_keys(f"{name}.{key}", part)


def notices():
    for kind in kinds(Notice):
        code = kind.__struct_config__.tag
        yield f"Notice.code={code}"
        yield from (f"Notice({code}).{fact}" for fact in kind.__struct_fields__ if fact not in Notice.__struct_fields__)


def played():
    """The keys and the types of entry that real play gives. The stored crawls hold every kind of format 1 event."""
    since_format_1 = Scripted(dungeon=WINCH_ROOM)
    names, entries = set(), since_format_1.do("look", "add room 9 Cellar", "use lever", "reveal brick", "use brick")
    entries += since_format_1.do("set level 2", "end encounter", "give Ada 5 coins", "Ada: give Bran 5 coins")
    entries += Scripted().do("open chest")
    entries += Scripted().do("wait", "pause", "resume", "end session", "set day 2", "wait")
    entries += Scripted(dungeon=EFFECTS_DUNGEON).do("use bell rope", "examine censer", "wait", save=1, trigger=6)
    entries += lever('{ do = "summon", monster = "rat" }, { do = "surprise" }').do("use lever", surprise=6)
    entries += Scripted().do(f"add bestiary {EFFECTS_DUNGEON}")
    campaign = clear_the_crypt(Scripted(dungeon=CRYPT))
    entries += campaign.do("town 7 days", "visit unmapped Barrow in 2 days", restock=1, encounter=1, monster=1)
    names.update(inner_keys("View", campaign.view.as_dict()))
    entries += campaign.do("end encounter", "travel back", "restock")
    facing_a_ghoul = Scripted()
    entries += facing_a_ghoul.do("whisper Ada Run.", "whisper Ada Hide.", "Ada: amend 2")
    facing_a_ghoul.do("encounter 1 ghoul")
    entries += facing_a_ghoul.do("set disguise beggar")
    names.update(inner_keys("View", facing_a_ghoul.view.as_dict()))
    for name in stored.CRAWLS:
        for _, crawl in stored.replay(stored.crawl_file(name)):
            names.update(inner_keys("View", crawl.view().as_dict()))
        entries += crawl.log()
    names.update(inner_keys("Entry", [entry.as_dict() for entry in entries if entry.type == "roll"]))
    names.update(f"Entry({entry.type}).{fact}" for entry in entries if entry.type != "roll" for fact in entry.details)
    return names | {f"Entry.type={entry.type}" for entry in entries}


def offer_keys(folder):
    server = Server(folder)
    try:
        return set(inner_keys("Offer", server.http.get(server.begin(dungeon="sample") + "api/offers").json()))
    finally:
        server.http.close()
        server.kill()


def test_all_that_was_promised_is_offered_and_nothing_is_offered_by_accident(tmp_path):
    offered = {*calls(), *commands(), *routes(), *results(), *played(), *notices(), *offer_keys(tmp_path / "data")}
    assert sorted(set(PROMISED) - offered) == [], "These were promised, and must be kept"
    assert sorted(offered - set(PROMISED)) == [], "If these are meant to be public, add them to tests/promised.txt"
    assert len(PROMISED) == len(offered)


def test_the_manual_names_all_that_was_promised():
    pages = ("interface", "commands", "entries", "http", "odds", "tables", "playtesting", "reports", "architecture")
    manual = " ".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in pages)
    # Many names are common words, so only code counts: a block, or a span in backticks.
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))
    names = {re.findall(r"[\w-]+", re.sub(r" = .*|\{.*?\}| [A-Z]+$", "", line))[-1] for line in PROMISED}
    assert {name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code)} == set()
