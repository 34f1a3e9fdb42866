"""Who gets a picture, and who only pieces of one."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect
from support.pictured import (
    BLUE,
    OUTLINES,
    QUIET,
    RED,
    SIZE,
    add_picture,
    edit_over_http,
    painted,
    stored,
    traced_crawl,
)

LABELS = ("A", "B", "C", "1", "2", "3", "+0", "%20")


def in_pieces(server, rock=BLUE):
    picture = stored(painted(rock))
    return traced_crawl(server, picture, for_players=picture.name), picture


def answer_to(server, url):
    answer = server.http.get(url)
    return answer.status_code, [header for header in answer.headers.items() if header[0] != "date"], answer.content


def all_that_players_get(server):
    tails = ("", "api/view", "api/log", "api/offers", *(f"pieces/{label}" for label in LABELS))
    with server.http.stream("GET", server.players + "live") as stream:
        first = next(line for line in stream.iter_lines() if line.startswith("data: {"))
    return [first, *(answer_to(server, server.players + tail) for tail in tails)]


def test_only_the_referees_seat_has_the_picture(server):
    crawl, picture = in_pieces(server)
    answer = server.http.get(f"{crawl}pictures/{picture.name}")
    assert (answer.content, answer.headers["content-type"]) == (picture.data, "image/png")
    assert "immutable" in answer.headers["cache-control"]
    for seat in (server.players, crawl + "solo/"):
        for tail in ("pictures/", "pieces/", "edit/pictures/"):
            assert server.http.get(seat + tail + picture.name).status_code == 404
        assert picture.name[:8] not in server.http.get(seat).text


def test_players_get_the_same_bytes_from_pictures_that_differ_only_outside_what_they_have_seen(server):
    sent = []
    for rock in (BLUE, RED):
        crawl, _ = in_pieces(server, rock)
        before = all_that_players_get(server)
        server.do(crawl, "go 2", **QUIET)
        sent.append((before, all_that_players_get(server)))
    assert sent[0] == sent[1]
    assert [sum(b"\x89PNG" in answer[2] for answer in stage[1:]) for stage in sent[0]] == [1, 2]


def test_a_piece_comes_with_seeing_its_room_and_goes_with_an_undo(server):
    crawl, _ = in_pieces(server)
    unknown = answer_to(server, server.players + "pieces/nowhere")
    assert unknown[0] == 404
    assert answer_to(server, server.players + "pieces/B") == unknown
    server.do(crawl, "go 2", **QUIET)
    piece = server.http.get(server.players + "pieces/B")
    assert piece.content == server.http.get(crawl + "solo/pieces/B").content
    assert "no-cache" in piece.headers["cache-control"]
    again = {"if-none-match": piece.headers["etag"]}
    assert server.http.get(server.players + "pieces/B", headers=again).status_code == 304
    server.do(crawl, "undo")
    assert server.http.get(server.players + "pieces/B", headers=again).status_code == 404
    server.do(crawl, "douse", "go 2", **QUIET)
    assert answer_to(server, server.players + "pieces/B") == unknown


def test_players_get_no_piece_unless_the_referee_chooses(server):
    traced_crawl(server, stored(painted()))
    assert server.http.get(server.players + "pieces/A").status_code == 404
    assert "<image" not in server.http.get(server.players).text


def test_a_piece_has_a_new_address_once_it_is_cut_from_another_picture(server):
    def piece():
        (address,) = re.findall(r'href="(pieces/.*?)"', server.http.get(server.players).text)
        return address, server.http.get(urljoin(server.players, address)).content

    (crawl, picture), copy = in_pieces(server), stored(painted(size=(800, 600)).rotate(180))
    before = piece()
    add_picture(server, crawl, copy)
    keys = {"file": picture.name, "width": SIZE[0], "height": SIZE[1], "feet": 200, "for_players": copy.name}
    edit_over_http(server, crawl, {"edit": "picture", "level": 1, "picture": keys})
    assert all(old != new for old, new in zip(before, piece(), strict=True))


def test_the_referee_pins_the_partys_room_as_it_goes(server, visit):
    crawl = traced_crawl(server, stored(painted()), {"1": OUTLINES["1"]}, turn=90)
    server.do(crawl, "go 3", **QUIET)
    page = visit(crawl)
    expect(page.get_by_role("link", name="Outline it")).to_have_attribute("href", "edit/?room=3&pane=map")
    page.get_by_role("button", name="Pin room 3 here").click()
    picture = page.locator(".m-picture").bounding_box()
    x, y = picture["x"] + picture["width"] * 0.25, picture["y"] + picture["height"] * 0.5
    page.mouse.click(x, y)
    expect(page.locator("[data-pin]")).to_have_count(0)
    pin = page.locator('.map [data-room="3"]').first.bounding_box()
    assert abs(pin["x"] + pin["width"] / 2 - x) + abs(pin["y"] + pin["height"] / 2 - y) < 5
