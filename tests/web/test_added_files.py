"""A name means the file that was last dropped under it, however another file or a line spells it."""

import asyncio
import errno
import unicodedata

import pytest
from starlette.responses import Response
from support.in_process import served

from tenfoot.store import drafts
from tenfoot.store.library import Library

TABLE = b"d2\n1 1d4 goblins\n2 1d6 giant rats\n"


def on_a_server(data, test):
    async def run():
        async with served(data) as server:
            await test(server)

    asyncio.run(run())


def house(torch):
    return f'extends = "classic"\nlight.torch = {torch}\n'.encode()


def dungeon(*tables):
    rooms = (f"[[room]]\nid = '{number}'\ntable = '{table}'\n" for number, table in enumerate(tables, 1))
    return "".join(rooms).encode()


def test_an_edited_file_takes_the_place_of_the_one_of_its_name(tmp_path):
    async def test(server):
        answers = [(await server.add("House.toml", house(torch))).json() for torch in (3, 4, 4)]
        assert [(one["name"], one["replaced"]) for one in answers] == [
            ("house.toml", one) for one in (False, True, False)
        ]
        await server.do(crawl := await server.begin(rules="classic"), "rules house.toml")
        assert "torch = 4" in (await server.get(crawl + "files/rules")).text
        assert [path.read_bytes() for path in server.state.folder.file_paths("bin").values()] == [house(3)]

    on_a_server(tmp_path, test)


def test_a_second_download_of_a_ruleset_takes_its_place_only_if_it_has_the_same_title(tmp_path):
    async def test(server):
        sent = (("house.toml", "Ours", 3), ("house (1).toml", "Ours", 4), ("house (2).toml", "Theirs", 5))
        answers = [
            await server.add(name, f'title = "{title}"\n'.encode() + house(torch)) for name, title, torch in sent
        ]
        assert [one.json()["name"] for one in answers] == ["house.toml", "house.toml", "house-2.toml"]

    on_a_server(tmp_path, test)


def test_an_edit_with_a_mistake_leaves_the_earlier_file_in_its_place(tmp_path):
    async def test(server):
        await server.add("house.toml", house(3))
        assert (await server.add("house.toml", house('"long"'))).status_code == 422
        assert (tmp_path / "files" / "house.toml").read_bytes() == house(3)
        assert server.state.folder.file_paths("bin") == {}

    on_a_server(tmp_path, test)


def test_an_edit_that_the_disk_has_no_room_for_leaves_the_earlier_file_in_its_place(tmp_path, monkeypatch):
    def no_room(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    async def test(server):
        await server.add("house.toml", house(3))
        monkeypatch.setattr("tenfoot.web.folder.write_whole", no_room)
        assert (await server.add("house.toml", house(4))).status_code == 422
        assert (tmp_path / "files" / "house.toml").read_bytes() == house(3)

    on_a_server(tmp_path, test)


def test_a_price_list_that_is_being_read_is_a_draft_that_would_be_cleared_after_a_kill(tmp_path, monkeypatch):
    left = []

    async def killed(*_):
        monkeypatch.setattr(drafts, "ABANDONED_SECONDS", -1)
        left.append(len(list((tmp_path / "files").iterdir())))
        drafts.clear_drafts_under(tmp_path)
        left.append(len(list((tmp_path / "files").iterdir())))
        return Response()

    async def test(server):
        await server.post(await server.begin() + "prices", content=b"Rope, 1 gp")

    monkeypatch.setattr("tenfoot.web.routes.prices.played", killed)
    on_a_server(tmp_path, test)
    assert left == [1, 0]


def test_a_pasted_table_is_kept_beside_the_last(tmp_path):
    async def test(server):
        address = server.referee + "api/files?name=pasted.txt&beside=true"
        kept = [await server.post(address, content=text) for text in (TABLE, TABLE.replace(b"1d4", b"2d4"), TABLE)]
        assert [one.json()["name"] for one in kept] == ["pasted.txt", "pasted-2.txt", "pasted.txt"]

    on_a_server(tmp_path, test)


def test_an_edited_bestiary_replaces_its_monsters_in_the_library(tmp_path):
    async def test(server):
        for name in ("Grub", "Maw"):
            await server.add("beasts.csv", f"Name,AC,HD,Morale\n{name},7,1,8\n".encode())
        assert [[one.name for one in kept.monsters] for kept in Library(tmp_path).contents()[0]] == [["Maw"]]
        await server.add("beasts.csv", b"d2,Monster\n1,goblin\n2,orc\n")
        assert Library(tmp_path).contents()[0] == []

    on_a_server(tmp_path, test)


@pytest.mark.parametrize(
    ("dropped", "named"),
    [
        ("Wandering Monsters.txt", "Wandering Monsters.txt"),
        ("wandering monsters.TXT", "WANDERING MONSTERS.txt"),
        ("Level 1.txt", "tables/Level 1.txt"),
        ("Level 1.txt", r"..\Shared Tables\Level 1.txt"),
        ("Level 1.txt", "../Level 1.txt#1"),
        (unicodedata.normalize("NFD", "Été à Noël.txt"), "Été à Noël.txt"),
        ("Aux.txt", "aux.txt"),
        ("sample.txt", "sample.txt"),
    ],
)
def test_a_dungeon_finds_the_table_that_it_names(tmp_path, dropped, named):
    async def test(server):
        assert (await server.add("My Crypt.toml", dungeon(named))).status_code == 422
        (await server.add(dropped, TABLE)).raise_for_status()
        added = await server.add("My Crypt.toml", dungeon(named))
        assert added.status_code == 201, added.text
        crawl = await server.begin(rules="classic", dungeon="My Crypt.toml")
        assert "giant rats" in str(await server.do(crawl, "encounter", table=2))

    on_a_server(tmp_path, test)


def test_two_tables_of_one_name_in_different_folders_are_not_taken_for_one(tmp_path):
    async def test(server):
        await server.add("monsters.txt", TABLE)
        refused = await server.add("crypt.toml", dungeon("upper/monsters.txt", "lower/monsters.txt"))
        assert "it would have the same name as upper" in refused.json()["error"]

    on_a_server(tmp_path, test)
