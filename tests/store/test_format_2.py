"""What was stored in format 2 must open whole in every release. Add to the files in format-2/, and never change one."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from store import format_2, stored
from store.fields import changed_fields, stored_fields
from store.format_2 import CRAWLS, RECORDED
from store.stored import as_json, compare, read
from support import GAMES, as_trial

from tenfoot import Crawl, list_copies, restore_copy
from tenfoot.engine.language.recorded import line_of_record
from tenfoot.engine.language.sent import SENDABLE
from tenfoot.model import events
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.effects import Effect
from tenfoot.procedures import registry
from tenfoot.store.copies import Copies
from tenfoot.store.lineage import follows, state_of

MEND = "Store a crawl that has each, as scripts/record_format_2.py says."
COPIED = datetime(2026, 12, 31, 8, 15, 41, tzinfo=UTC)
NEVER_STORED = {"rewound", "undo", "redo", "override"}
"""These move the head of the log, or give an earlier line's record again."""
UNBROKEN = [name for name in CRAWLS if name != "recovered"]
"""That one has lost a line, so it cannot be undone to its start."""


@pytest.fixture(scope="module")
def crawls(tmp_path_factory):
    """Copies, to be read but not played."""
    folder = shutil.copytree(format_2.DATA / "crawls", tmp_path_factory.mktemp("format-2") / "crawls")
    return {name: folder / f"{name}.tenfoot" for name in CRAWLS}


@pytest.fixture(scope="module")
def as_stored(crawls):
    return {name: format_2.stored_json(path) for name, path in crawls.items()}


def tags(kinds):
    return {kind.__struct_config__.tag for kind in kinds}


def values_of(key, data):
    """Those of a key, however deep it lies."""
    if isinstance(data, dict) and isinstance(data.get(key), str):
        yield data[key]
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list | tuple) else ():
        yield from values_of(key, part)


def test_every_kind_of_event_is_in_a_stored_crawl(as_stored):
    held = {event["type"] for _, records in as_stored.values() for record in records for event in record["events"]}
    assert tags(events.kinds()) - held - set(stored.format_1_events()) - NEVER_STORED == set(), MEND


def test_every_order_that_can_be_sent_is_in_a_stored_crawl(as_stored):
    held = {order["do"] for sent in values_of("orders", as_stored) for order in json.loads(sent)}
    assert tags(SENDABLE) - held - NEVER_STORED == set(), MEND


def test_every_effect_mechanic_and_game_is_in_a_stored_crawl(as_stored):
    setups = [setup for setup, _ in as_stored.values()]
    assert tags(get_args(Effect)) - set(values_of("do", setups)) == set(), MEND
    assert tags(registry.BUILT_IN) - set(values_of("mechanic", setups)) == set(), MEND
    assert set(GAMES) <= set(CRAWLS)


def test_no_stored_tag_field_or_omitted_default_has_changed():
    promised = read(format_2.STORED / "fields.json")
    assert changed_fields(promised) == set()
    assert stored_fields().keys() - promised.keys() == set(), "Run scripts/record_format_2.py."


@pytest.mark.parametrize("name", CRAWLS)
def test_nothing_that_was_stored_is_dropped_in_reading(name, crawls, as_stored):
    (setup, records), (stored_setup, stored_records) = stored.contents(crawls[name]), as_stored[name]
    compare(stored_setup["rules"], as_json(setup.rules), "rules", may_grow=True)
    compare(stored_setup["dungeon"], as_json(setup.dungeon), "dungeon", may_grow=True)
    compare(stored_records, as_json(records), "lines", may_grow=True)
    for record in records:
        if record.orders:
            compare(json.loads(record.orders), json.loads(line_of_record(record).sent), record.text, may_grow=True)
        for event in record.events:
            if isinstance(event, events.table.RulesChanged):
                rules = as_json(registry.ruleset_from_json(event.ruleset))
                compare(json.loads(event.ruleset), rules, record.text, may_grow=True)
            if isinstance(event, events.sites.SiteAdded):
                dungeon = as_json(msgspec.json.decode(event.dungeon, type=Dungeon))
                compare(json.loads(event.dungeon), dungeon, record.text, may_grow=True)


@pytest.mark.parametrize("name", CRAWLS)
def test_each_stored_line_gives_the_state_and_the_facts_that_it_did(name, crawls):
    state, steps = {}, zip(read(RECORDED / f"{name}.json"), format_2.steps_of(crawls[name]), strict=True)
    for number, (then, now) in enumerate(steps):
        where, state = f"line {number} ({then['said']}):", stored.patched(state, then["state"])
        compare(state, now["state"], f"{where} state", may_grow=False)
        compare(then["told"], now["told"], f"{where} the players' entries", may_grow=False)
        compare(then["facts"], now["facts"], f"{where} facts", may_grow=True)
    with Crawl.open(crawls[name]) as crawl:  # Which starts from a snapshot.
        compare(state, format_2.state_of(crawl), "on opening, state", may_grow=False)


@pytest.mark.parametrize("name", [name if name in ("campaign", "seated") else as_trial(name) for name in UNBROKEN])
def test_a_stored_crawl_can_be_read_undone_and_played_on(name, crawls, tmp_path):
    with Crawl.open(shutil.copy(crawls[name], tmp_path)) as crawl:
        views, lines = stored.views_of(crawl), len(crawl.history(last=100_000))
        assert all(entry.text for role in stored.ROLES for entry in crawl.log(role))
        crawl.do(f"undo {lines}")
        assert crawl.view().turn == 0
        crawl.do(f"redo {lines}")
        assert stored.views_of(crawl) == views
        assert crawl.do("note still here")


def test_a_stored_copy_of_a_recovered_crawl_is_restored_and_played_on(tmp_path):
    path = format_2.DATA / "crawls/recovered.tenfoot"
    (copy,) = list_copies(path, data=format_2.DATA)
    with Crawl.open(restore_copy(path, copy, to=tmp_path / "restored.tenfoot")) as crawl:
        crawl.do("wait", rolls={"encounter": 6})
        assert (copy.session, copy.turn, crawl.view().turn) == (1, 100, 101)


def test_a_waiting_question_takes_its_answer(crawls, tmp_path):
    with Crawl.open(shutil.copy(crawls["campaign"], tmp_path)) as crawl:
        assert crawl.view().asking.dice == "d6"
        assert [entry.details["total"] for entry in crawl.do("4") if entry.type == "roll"] == [4]
        assert not crawl.view().asking


def test_a_campaign_keeps_its_edits_its_sessions_and_the_dungeon_that_it_left(crawls, tmp_path):
    with Crawl.open(shutil.copy(crawls["campaign"], tmp_path)) as crawl:
        crawl.do("4")
        assert [way.to for way in crawl.view().place.exits if way.kind == "archway"] == ["2a"]
        for line in ("dice engine", "end encounter", "leave", "visit The Toll Vault", "return", "go north"):
            crawl.do(line, rolls={"encounter": 6})
        assert (crawl.view().encounter.monster, crawl.view().encounter.number) == ("orc", 2)
        assert len(format_2.state_of(crawl)["table"]["sessions"]["starts"]) == 2


def test_kept_copies_are_found_for_their_crawl_and_for_one_that_is_gone(crawls, tmp_path):
    shutil.copytree(format_2.DATA / "copies", tmp_path / "copies")
    (tmp_path / "crawls").mkdir()
    copies, path = Copies(tmp_path), Path(shutil.copy(crawls["copied"], tmp_path / "crawls"))
    (copy,) = copies.of(path)
    assert (copy.number, copy.session, copy.made.timestamp()) == (1, 1, COPIED.timestamp())
    with Crawl.open(copy.path) as crawl:
        assert crawl.history() == ["note before the copy"]
        assert copies.of_setup(crawl._game.setup) == [copy]
    gone = {one.original.place: one.copies for one in copies.every() if copies.is_gone(one.original)}
    assert gone.keys() == {"gone.tenfoot", "recovered.tenfoot"}
    assert [(one.turn, one.before_upgrade) for one in gone["gone.tenfoot"]] == [(6, True)]


def test_a_stored_trail_shows_that_a_crawl_follows_from_its_copy(crawls, tmp_path):
    """The lines' checksums are cleared first, since they would show it too."""
    (copy,) = format_2.DATA.glob("copies/copied-*/*.tenfoot")
    with closing(sqlite3.connect(shutil.copy(copy, tmp_path))) as db:
        earlier = state_of(db)
    with closing(sqlite3.connect(shutil.copy(crawls["copied"], tmp_path))) as db:
        later = state_of(db)
        db.execute("UPDATE lines SET crc = 0")
        assert follows(db, later, earlier)


@pytest.mark.parametrize("name", format_2.WRITTEN_FILES)
def test_a_written_file_means_what_it_did(name):
    (then,), now = read(RECORDED / f"{name}.json"), format_2.meaning_of(name)
    compare(then, now, name, may_grow=True)
