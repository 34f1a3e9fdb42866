"""Taking, leaving, freeing and locking a seat, and what it outlives."""

from urllib.parse import urljoin

import pytest
from support.seats import seat_link
from support.serving import Server


def take(server, name):
    return server.http.post(server.players + "api/seats", json={"character": name})


def change(server, crawl, name, do):
    server.http.post(crawl + "api/seating", json={"character": name, "do": do}).raise_for_status()


def works(server, seat):
    status = server.http.get(seat + "api/view").status_code
    assert status in (200, 404)
    return status == 200


def notes_at(server, seat):
    return [note["text"] for one in server.view(seat)["characters"] for note in one["private_notes"]]


def test_a_seat_is_taken_once_until_it_is_left(server, seated):
    links = seated()
    assert len(links.ada.split("/")[-2]) >= 22
    assert [take(server, name).json()["code"] for name in ("Ada", "Nobody")] == ["unavailable", "unknown_name"]
    listed = server.http.get(links.referee + "api/seating").json()
    assert {seat["character"] for seat in listed if seat["taken"]} == {"Ada", "Bran"}
    server.http.post(links.ada + "api/leave").raise_for_status()
    again = seat_link(server, "Ada")
    assert [works(server, seat) for seat in (links.ada, again, links.bran)] == [False, True, True]


def test_freeing_a_seat_ends_its_streams_at_once(server, seated):
    links = seated()
    with server.http.stream("GET", links.ada + "live") as stream:
        events = (line for line in stream.iter_lines() if line.startswith("data: {"))
        next(events)
        change(server, links.referee, "Ada", "free")
        server.do(links.referee, "whisper Ada Too late.")
        assert list(events) == []
    assert not works(server, links.ada)


def test_a_locked_seat_stays_with_its_player_and_goes_to_nobody_else(server, seated):
    links = seated()
    for name in ("Ada", "Cora"):
        change(server, links.referee, name, "lock")
    assert works(server, links.ada)
    change(server, links.referee, "Ada", "free")
    assert all("locked" in take(server, name).json()["error"] for name in ("Ada", "Cora"))
    change(server, links.referee, "Cora", "unlock")
    assert take(server, "Cora").status_code == 201


def test_whoever_takes_a_seat_next_gets_its_private_words_only_if_they_are_passed_on(server, seated):
    links = seated()
    server.do(links.ada, "note The idol is a fake.")
    change(server, links.referee, "Ada", "free")
    assert "nobody was told" in server.do(links.referee, "whisper Ada You smell gas.")["notice"]
    newcomer = seat_link(server, "Ada")
    told = [server.http.get(newcomer + tail).text for tail in ("", "api/log", "api/log?after=start")]
    assert not any(words in text for text in told for words in ("idol is a fake.", "smell gas"))
    assert server.post(newcomer, "amend 1").json()["code"] == "nothing_there"
    change(server, links.referee, "Ada", "pass on")
    assert notes_at(server, newcomer) == ["The idol is a fake.", "You smell gas."]


def test_undo_leaves_a_seat_alone_and_never_passes_it_to_a_newcomer(server, seated):
    links = seated()
    server.do(links.referee, "note one", "create Edda", "rename Edda to Edith")
    edda = seat_link(server, "Edith")
    server.do(links.referee, "undo")
    assert works(server, edda)
    server.do(links.referee, "undo")
    assert not works(server, edda)
    server.do(links.referee, "redo")
    assert works(server, edda)
    server.do(links.referee, "undo", "create Edda")
    assert not works(server, edda)
    assert server.post(edda, "note mine").status_code == 404
    assert works(server, seat_link(server, "Edda"))
    assert works(server, links.ada)


def test_a_dead_characters_player_keeps_their_notes_and_picks_another(server, seated):
    links = seated()
    server.do(links.referee, "set Ada dead", "set Dov dead", "remove Bran", "add hireling Pod")
    server.do(links.ada, "note Avenge me.")
    assert server.post(links.ada, "give Cora 1 torch").json()["code"] == "cannot_act"
    assert take(server, "Dov").json()["code"] == "cannot_act"
    assert not works(server, links.bran)
    keys = [seat.split("/")[-2] for seat in (links.ada, links.bran, seat_link(server, "Pod"))]
    held = server.http.post(server.players + "held", json={"keys": [*keys, "é", ""]}).json()
    assert [seat["character"] for seat in held] == ["Pod", "Ada"]


def test_a_seat_belongs_to_one_crawl_and_no_file_of_that_has_its_key(server, seated):
    first, second = seated(), seated()
    assert [works(server, links.ada) for links in (first, second)] == [False, True]
    server.do(first.referee, "look")
    assert [works(server, links.ada) for links in (first, second)] == [True, False]
    assert first.ada.split("/")[-2].encode() not in server.http.get(first.referee + "files/crawl").content


def test_a_new_players_link_shuts_out_a_seats_old_address(server, seated):
    links, old = seated(), server.players
    server.players = urljoin(old, server.http.post(server.referee + "api/players-link").json()["url"])
    assert not works(server, links.ada)
    assert works(server, links.ada.replace(old, server.players))


@pytest.mark.trial
def test_seats_and_declarations_outlive_a_restart_and_a_damaged_file_only_frees_them(tmp_path):
    with Server(tmp_path / "data") as server:
        damaged, crawl = server.begin(dungeon="sample"), server.begin(dungeon="sample")
        server.do(crawl, "look")
        ada = seat_link(server, "Ada")
        server.http.post(ada + "api/declarations", json={"words": "pray"}).raise_for_status()
        server.kill()
        (server.data / "seats" / f"{damaged.split('/')[-2]}.json").write_bytes(b'[{"character": \xff')
        server.start()
        assert [one["label"] for one in server.http.get(ada + "api/declarations").json()] == ["pray"]
        server.do(damaged, "look")
        assert take(server, "Ada").status_code == 201
