"""Two servers on one data folder. Neither may undo what the other has done."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.in_process import served

from tenfoot.crawl import Crawl, locked_game
from tenfoot.errors import BadFile, Refused
from tenfoot.web import folder
from tenfoot.web.folder import Folder
from tenfoot.web.seats.seating import Seating


def on_two_servers(test):
    def run(tmp_path):
        async def both():
            async with served(tmp_path) as one, served(tmp_path) as other:
                await test(one, other)

        asyncio.run(both())

    return run


@on_two_servers
async def test_a_revoked_link_is_dead_on_both_servers_and_after_a_restart(one, other):
    revoked = one.players
    fresh = (await one.post(one.referee + "api/players-link")).json()["url"]
    await other.do(await other.begin(), "wait")  # It saves which crawl is shown, beside the links.
    async with served(one.state.folder.path) as restarted:
        for server in (one, other, restarted):
            assert [(await server.get(link)).status_code for link in (revoked, fresh)] == [404, 200]


@on_two_servers
async def test_each_server_shows_its_players_its_own_crawl(one, other):
    await one.do(await one.begin(), "note first")
    await other.do(await other.begin(), "wait")
    assert [(await server.get(server.players + "api/view")).json()["turn"] for server in (one, other)] == [0, 1]


@on_two_servers
async def test_a_seat_that_one_server_frees_or_gives_is_so_on_the_other(one, other):
    crawl = await one.begin()
    for server in (one, other):
        await server.do(crawl, "note ready")
    first, second, *_ = (seat["character"] for seat in (await one.get(one.players + "api/seats")).json())
    freed = await one.seat(first)
    assert (await other.post(other.players + "api/seats", json={"character": first})).status_code == 422
    await other.post(crawl + "api/seating", json={"character": first, "do": "free"})
    kept = await one.seat(second)
    async with served(one.state.folder.path) as restarted:
        for server in (one, other, restarted):
            assert [(await server.get(seat + "api/view")).status_code for seat in (freed, kept)] == [404, 200]


def test_of_two_who_take_one_seat_at_the_same_moment_the_later_is_refused(tmp_path):
    one, other = (Seating(Folder(tmp_path), "crawl") for _ in range(2))
    with locked_game(Crawl.new(seed=1)) as game:
        who = game.state.party.members[0]
        key = one.take(game, who, None)
        with pytest.raises(Refused, match="changed somewhere else"):
            other.take(game, who, None)
    assert other.knows(key)


@on_two_servers
async def test_a_change_to_a_kept_ruleset_is_refused_if_the_other_server_has_changed_it(one, other):
    name = one.state.rulesets.make("Ours", "classic")
    seen = other.state.rulesets.token_of(name)
    one.state.rulesets.change(name, seen, "encounters.every", "3")
    with pytest.raises(Refused, match="changed somewhere else"):
        other.state.rulesets.change(name, seen, "encounters.every", "4")
    assert other.state.rulesets.read(name).working().rules.encounters.every == 3


def test_servers_that_start_and_retire_names_together_agree_and_lose_none(tmp_path):
    def serve(number):
        started = Folder(tmp_path)
        key = started.links.referee
        for crawl in range(3):
            started.retire([f"{number}-{crawl}"])
        return key

    with ThreadPoolExecutor(4) as pool:
        keys = set(pool.map(serve, range(4)))
    links = Folder(tmp_path).links
    assert (keys, len(links.retired)) == ({links.referee}, 12)


def test_a_server_that_hangs_with_the_lock_is_told_of(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LOCK_SECONDS", 0)
    hung, other = Folder(tmp_path), Folder(tmp_path)
    with hung.locked(), pytest.raises(BadFile, match="another Tenfoot is holding this data folder"):
        other.change_links(lambda links: links)
