"""Stocking a map that someone else drew."""

from collections import Counter

import pytest
from click.testing import CliRunner
from msgspec.structs import asdict, replace
from support import SHARED, needs_shared

from tenfoot import BadFile, Refused
from tenfoot.cli.commands import dungeon as commands
from tenfoot.formats import dungeon_zip
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.generator import generate, stock
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Item, Occupants, Passage, Room, Trap
from tenfoot.prep.dungeons import generate_dungeon, stock_dungeon


def chain(rooms, **last_door):
    """Bare rooms in a row."""
    ways = [Passage(str(number), str(number + 1), "north") for number in range(1, rooms)]
    return Dungeon(
        rooms=tuple(Room(str(number)) for number in range(1, rooms + 1)),
        passages=(Passage("1", OUTSIDE, "south", kind="archway"), *ways[:-1], replace(ways[-1], **last_door)),
    )


def content(room):
    if room.occupants:
        return "monster"
    if room.traps or any(item.trap for item in room.items):
        return "trap"
    return "special" if room.notes else "empty"


def test_rooms_are_stocked_at_the_classic_rates():
    rooms = stock(chain(6002), 1).rooms[1:-1]
    rolled = Counter(map(content, rooms))
    rich = Counter(content(room) for room in rooms if any(item.coins or item.value for item in room.items))
    for kind, in_six, treasure_in_six in (("empty", 2, 1), ("monster", 2, 3), ("special", 1, 0), ("trap", 1, 2)):
        assert rolled[kind] / len(rooms) == pytest.approx(in_six / 6, abs=0.02)
        assert rich[kind] / rolled[kind] == pytest.approx(treasure_in_six / 6, rel=0.15)


def test_names_and_descriptions_do_not_depend_on_secrets():
    bare = chain(20)
    hoard, pit = Item("hoard", hidden=True, coins=9), Trap("pit", stock="pit")
    rooms = (
        replace(room, traps=(pit,) * (at % 2), items=(hoard,) * (at % 3 == 0)) for at, room in enumerate(bare.rooms)
    )
    ways = (replace(way, secret=way.end != OUTSIDE) for way in bare.passages)
    riddled = replace(bare, rooms=tuple(rooms), passages=tuple(ways))
    for seed in range(6):
        plain, secretive = ([(room.name, room.text) for room in stock(one, seed).rooms] for one in (bare, riddled))
        assert plain == secretive


def test_daylight_does_not_betray_a_secret_way_out():
    bare = chain(4)
    hidden = replace(bare, passages=(replace(bare.passages[0], secret=True), *bare.passages[1:]))
    sealed = replace(bare, passages=bare.passages[1:])
    assert stock(hidden, 1).rooms[0] == stock(sealed, 1).rooms[0] != stock(bare, 1).rooms[0]


def assert_kept(before, after):
    """Whatever was filled in is still there. Lists and notes may have grown."""
    for field, old in asdict(before).items():
        new = getattr(after, field)
        if field in ("rooms", "passages"):
            for pair in zip(old, new, strict=True):
                assert_kept(*pair)
        elif field in ("tables", "monsters"):
            assert old.items() <= new.items()
        elif field in ("levels", "items"):
            assert len(new) >= len(old)
            for pair in zip(old, new, strict=False):
                assert_kept(*pair)
        elif old:
            assert (new[: len(old)] if field in ("note", "story") else new) == old, field


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("samples/watabou/*.json")), ids=lambda path: path.stem)
def test_a_watabou_map_keeps_all_it_has_and_lacks_nothing(path):
    bare = read_dungeon(path)
    stocked = stock(bare, 3)
    assert_kept(bare, stocked)
    assert all(room.text for room in stocked.rooms)
    assert all(way.tell for way in stocked.passages if way.secret)
    assert set(flaws(stocked)) <= {flaw for flaw in flaws(bare) if flaw.kind not in ("no_tell", "no_key")}


def test_a_full_dungeon_keeps_all_it_has():
    for full in (read_dungeon("sample"), generate(2, 30)):
        assert_kept(full, stock(full, 5))
        assert flaws(stock(full, 5)) == flaws(full)


def test_a_lock_is_given_the_keys_that_it_lacks():
    bare = chain(3, locked=True, key="vault", keys=3)
    bare = replace(bare, rooms=(replace(bare.rooms[0], items=(Item("vault key", key="Vault"),)), *bare.rooms[1:]))
    stocked = stock(bare, 1)
    assert sum(bool(item.key) for room in stocked.rooms for item in room.items) == 3
    assert flaws(stocked) == []


def test_a_door_is_given_the_tool_that_it_lacks():
    bare = chain(5, stuck=True, tool="mallet")
    assert [flaw.kind for flaw in flaws(bare)] == ["no_tool"]
    assert flaws(stock(bare, 1)) == []
    assert sum(item.name == "mallet" for room in stock(stock(bare, 1), 2).rooms for item in room.items) == 1


def test_a_lair_of_the_maps_own_gets_a_trap_if_it_has_none_and_sends_out_wanderers():
    bare, pit = chain(8), Trap("pit", stock="pit", tell="A crack.")
    first, second, third, *others = bare.rooms
    second = replace(second, lair=True, occupants=Occupants("gnoll", "6"))
    third = replace(third, lair=True, occupants=Occupants("harpy", "2"), traps=(pit,))
    stocked = stock(replace(bare, rooms=(first, second, third, *others)), 1)
    assert (len(stocked.rooms[1].traps), stocked.rooms[2].traps) == (1, (pit,))
    table = stocked.tables["level 1"]
    lairs = {(room.occupants.monster, room.id) for room in stocked.rooms if room.lair}
    assert {(row.monster, row.lair) for row in table.rows if row.lair} == lairs > {("gnoll", "2")}
    assert table.dice == "d10"


def test_a_map_with_its_own_hook_is_given_nothing_else_to_come_for():
    stocked = stock(replace(chain(5), hook="Find the cat."), 1)
    assert not any(item.prize for room in stocked.rooms for item in room.items)


def test_a_title_chooses_the_theme():
    gaol = replace(chain(3), title="Gaol of Woe")
    assert {stock(gaol, seed).levels[0].name for seed in range(6)} <= {"The Common Side", "The Long Sentences"}


@pytest.mark.parametrize(
    "rooms", [[Room("1")], [Room("c", kind="corridor")], [Room(str(n), level=n * n) for n in range(1, 30)]]
)
def test_an_odd_map_is_stocked_too(rooms):
    assert all(room.text for room in stock(Dungeon(rooms=tuple(rooms)), 1).rooms)


def test_the_seed_given_back_makes_the_same_file(tmp_path):
    seed = generate_dungeon(tmp_path / "a.toml", rooms=4)
    assert read_dungeon(tmp_path / "a.toml") == generate(seed, 4)
    seed = stock_dungeon("sample", tmp_path / "b.toml")
    assert read_dungeon(tmp_path / "b.toml") == stock(read_dungeon("sample"), seed)


def test_what_cannot_be_done_writes_nothing(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text("mine", encoding="utf-8")
    with pytest.raises(BadFile, match="already a file"):
        generate_dungeon(tmp_path / "mine.toml", rooms=3)
    with pytest.raises(Refused, match="18 digits"):
        generate_dungeon(tmp_path / "a.toml", seed=10**19)
    monkeypatch.setattr(dungeon_zip, "MAX_BYTES", 1000)
    with pytest.raises(BadFile, match="would pass the limit"):
        stock_dungeon("sample", tmp_path / "a.toml")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["mine"]


def test_the_commands_tell_the_seed_and_nothing_of_the_dungeon(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = CliRunner().invoke(commands.generate, ["a.toml", "--seed", "-7", "--rooms", "5"])
    assert made.output == "Wrote a.toml from seed -7. To begin a crawl in it: tenfoot new CRAWL --dungeon a.toml\n"
    assert read_dungeon("a.toml") == generate(-7, 5)
    assert "Wrote b.toml from seed 2." in CliRunner().invoke(commands.stock, ["a.toml", "b.toml", "--seed", "2"]).output
    assert read_dungeon("b.toml") == stock(generate(-7, 5), 2)
