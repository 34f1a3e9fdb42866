"""Who can reach what."""

import json
import random
import re
import tomllib
import zipfile
from io import BytesIO
from urllib.parse import urljoin

import msgspec
import pytest
from support.adventure import in_editor
from support.pictured import BLUE, OUTLINES, QUIET, RED, edit_over_http, painted
from support.pictures_made import saved
from support.players import choose_line
from support.secrets_kept import shows_a_secret, with_secrets_at_the_door, without_secrets
from support.serving import Server

from tenfoot import Crawl
from tenfoot.formats.dungeons import SAMPLE
from tenfoot.formats.toml_writer import as_toml
from tenfoot.web.app import _routes

PATHS = [route.path for route in _routes() if route.path.startswith("/r/")]
NAMES = {"page": "start.md", "ruleset": "none", "kind": "map", "name": "none", "dungeon": "none"}


def test_no_key_but_the_referees_opens_any_of_the_referees_addresses(server):
    name, players_key = server.begin(dungeon="sample").split("/")[-2], server.players.split("/")[-2]
    assert len(players_key) >= 22
    assert players_key not in server.referee
    for path in PATHS:
        for key in (players_key, "guess", "é"):
            url = urljoin(server.referee, path.format(referee=key, crawl=name, seat="solo", **NAMES))
            answers = {
                server.http.request(method, url, content=b'{"line": "look"}').status_code for method in ("GET", "POST")
            }
            assert answers <= {404, 405}, url


def test_the_players_link_reaches_only_what_players_may_have(server):
    server.do(server.begin(dungeon="sample"), "note hm")
    tails = {re.sub(r"^/r/\{referee\}/(c/\{crawl\}/(\{seat\}/)?)?", "", path).format(**NAMES) for path in PATHS}
    public = {"", "live", "orders", "api/do", "api/view", "api/events", "api/log", "api/offers", "api/complete"}
    public |= {"api/openapi.json", "recap", "manifest.json", "guide/"}
    for tail in tails - public:
        assert server.http.get(server.players + tail).status_code == 404, tail
    assert server.referee.split("/")[-2] not in server.http.get(server.players).text
    for line in ("wait", "undo", "set Ada hp 99", "reveal", "rules classic", "note x", "roll wandering"):
        assert server.post(server.players, line).status_code == 422
    assert server.post(server.players, "yes", rolls={"luck": 2}).status_code == 403


def test_a_new_players_link_shuts_the_old_one_out(server):
    server.do(server.begin(), "wait")
    with server.http.stream("GET", server.players + "live") as stream:
        old, server.players = (
            server.players,
            urljoin(server.referee, server.http.post(server.referee + "api/players-link").json()["url"]),
        )
        assert len([line for line in stream.iter_lines() if line == "event: parts"]) <= 1
    assert server.http.get(old).status_code == 404
    assert server.view(server.players)["turn"] == 1


@pytest.mark.parametrize(
    "headers",
    [{"host": "rebound.example"}, {"host": "192.168.1.9"}, {"origin": "http://other.example"}, {"origin": "null"}],
)
def test_another_host_or_origin_is_turned_away(server, headers):
    crawl = server.begin()
    assert server.http.post(crawl + "api/do", json={"line": "wait"}, headers=headers).status_code == 403
    assert server.http.post(crawl + "orders", json={"orders": [{"do": "wait"}]}, headers=headers).status_code == 403
    assert server.view(crawl)["turn"] == 0


def test_every_answer_carries_a_strict_policy(server):
    for url in (server.referee, server.begin(), server.players, server.referee + "nowhere"):
        policy = server.http.get(url).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


@pytest.mark.trial
def test_an_upload_at_the_limit_is_read(tmp_path):
    with Server(tmp_path / "data") as server:
        server.http.timeout = 300  # It is read at the lowest priority.
        assert server.add("just.txt", b"Bats\nRats\n".ljust(5_000_000, b"\n")).status_code == 201


def test_an_upload_past_the_limit_is_refused_and_leaves_nothing(server):
    before = sorted(server.data.rglob("*"))
    assert "limit of 5 MB" in server.add("big.txt", b"a\n" * 2_500_001).json()["error"]
    assert sorted(server.data.rglob("*")) == before


def test_neither_a_line_nor_an_upload_reads_a_file_outside_the_added_ones(server, tmp_path):
    (private := tmp_path / "private.toml").write_text('extends = "classic"\nsummary = "swordfish"\n')
    crawl = server.begin()
    names = [private.as_posix(), "../links.json", f"{private.as_posix()}#1"]
    try:
        (server.data / "files" / "link.toml").symlink_to(private)
        names.append("link.toml")
    except OSError:
        pass  # Windows lets only some users make links.
    for name in names:
        lines = (
            f"rules {name}",
            f"table {name}",
            f"prices {name}",
            f'set tables.wandering "{name}"',
            f'set light.from "{name}"',
        )
        uploads = (
            f'extends = "{name}"',
            f'extends = "classic"\ntables.wandering = "{name}"',
            f'tables.halls = "{name}"\n[[room]]\nid = "1"',
        )
        begun = ({option: name} for option in ("rules", "dungeon", "party", "table"))
        party = server.add("party.toml", f'extends = "classic"\nsheet.party = "{name}"').json()["name"]
        answers = [
            *(server.post(crawl, line) for line in lines),
            server.order(crawl, {"do": "change_rules", "source": name}),
            server.order(crawl, {"do": "use_table", "source": name}),
            *(server.add("sly.toml", text) for text in uploads),
            *(server.http.post(server.referee + "api/crawls", json=choice) for choice in (*begun, {"rules": party})),
        ]
        for answer in answers:
            assert "only the files that were added" in answer.json()["error"], answer.request.content
    server.do(crawl, f"rules {server.add('mine.toml', private.read_bytes()).json()['name']}")


def sent_to(server, screen):
    """All that a player can fetch, and what the event streams begin with."""
    tails = ("", "api/view", "api/log", "api/offers", "api/complete?typed=go+", "recap")
    if screen != server.players:
        tails = (*tails[1:], "chances", "history", "files/map", "files/journal")
    sent = [server.http.get(screen + tail).text for tail in tails]
    for tail in ("live", "api/events"):
        with server.http.stream("GET", screen + tail) as stream:
            sent.append(next(line for line in stream.iter_lines() if line.startswith("data: {")))
    return sent


@pytest.mark.parametrize(
    ("rules", "solo", "seed"), [("old-school", False, 2), ("dan-rulez", False, 2), ("classic", True, 1)]
)
def test_nothing_sent_to_a_player_differs_between_dungeons_that_differ_in_unfound_secrets(server, rules, solo, seed):
    sample = tomllib.loads(SAMPLE.read_text(encoding="utf-8"))
    screens, twins = [], []
    for dungeon in (without_secrets(sample), with_secrets_at_the_door(sample)):
        text = "\n".join(f"{key} = {as_toml(value)}" for key, value in dungeon.items())
        name = server.add("d.toml", text).json()["name"]
        screens.append(server.begin(rules=rules, dungeon=name, solo=solo, seed=seed, display_name="Tuesdays"))
        twins.append(Crawl.open(server.data / "crawls" / f"{screens[-1].split('/c/')[1].split('/')[0]}.tenfoot"))
    if not solo:
        server.do(screens[1], "note only this one has a note")
    rng, compared = random.Random(seed), set()
    for _ in range(25):
        line, sent = choose_line(rng, twins[0].view("player"), referee=False), []
        for screen in screens:
            answer = server.post(screen, line)
            server.http.get(screen)
            sent.append([answer.text, *sent_to(server, screen)] if solo else sent_to(server, server.players))
        if shows_a_secret(*(twin.log("player") for twin in twins)):
            break
        assert sent[0] == sent[1], line
        compared.add(json.dumps(sent[0][1:]))
    for twin in twins:
        twin.close()
    assert len(compared) >= 8


def imported(server, title, entries, rock):
    """A crawl from a zip of a key and its map, with its rooms outlined, and the numbers of those."""
    key = "\n\n".join([f"# {title}", f"All about {title}.", *(f"## {one}\n\n{entries[one]}" for one in entries)])
    with zipfile.ZipFile(packed := BytesIO(), "w") as files:
        files.writestr("key.md", key)
        files.writestr(f"{title}.png", saved(painted(rock)))
    added = server.http.post(server.referee + "api/dungeons", params={"name": "book.zip"}, content=packed.getvalue())
    crawl = server.begin(library=added.raise_for_status().json()["name"])
    with Crawl.open(server.data / "crawls" / f"{crawl.split('/')[-2]}.tenfoot") as opened:
        dungeon = in_editor(opened)
    picture, numbers = msgspec.to_builtins(dungeon.picture_of(1)), [room.id for room in dungeon.rooms]
    placed = zip(numbers, OUTLINES.values(), strict=False)
    places = ({"edit": "place", "room": room, "level": 1, "outline": outline} for room, outline in placed)
    in_pieces = picture | {"for_players": picture["file"]}
    edit_over_http(server, crawl, {"edit": "picture", "level": 1, "picture": in_pieces}, *places)
    return crawl, numbers


def test_nothing_sent_to_a_player_differs_between_adventures_whose_words_and_pictures_differ_where_unseen(server):
    plain = {
        "1. Porch": "Leaves have blown in here, and lie in drifts.",
        "2. Barracks": "Two goblins sit on the lower bunks here.",
        "3. Store": "The shelves along its walls are bare.",
    }
    deadly = {
        "11. Trapped Stair": "A pit trap opens under the mat (1d6 damage). A secret door leads to room 14.",
        "12. Ambush": "Two goblins sit over a chest with 500 gp.\n\nThey have poisoned the well.",
        "13. Vault": "Three ghouls guard a ruby worth 900 gp here.",
        "14. Oubliette": "Nobody has ever come out of this place.",
    }
    sent = []
    for title, entries, rock in (("Hut", plain, BLUE), ("Doom", deadly, RED)):
        crawl, numbers = imported(server, title, entries, rock)
        steps = []
        for line in ("wait", f"go {numbers[1]}", "end encounter", f"go {numbers[0]}", "tell It is cold."):
            server.do(crawl, line, **QUIET)
            server.http.get(f"{crawl}key", params={"room": numbers[2]}).raise_for_status()
            files = [server.http.get(f"{crawl}solo/files/{kind}").text for kind in ("map", "journal")]
            pieces = [
                server.http.get(f"{server.players}pieces/{label}").content for label in ("A", "B", "C", "3", "13")
            ]
            steps.append([*sent_to(server, server.players), *files, *pieces])
        sent.append(steps)
    assert sent[0] == sent[1]
    assert [piece.startswith(b"\x89PNG") for piece in pieces] == [True, True, False, False, False]
    assert all(words in files[1] for words in ("2 goblins", "It is cold."))


def test_a_secret_line_sends_players_no_event_at_all(server):
    crawl = server.begin(dungeon="sample")
    server.http.get(crawl)
    with server.http.stream("GET", server.players + "live") as stream:
        events = (line for line in stream.iter_lines() if line.startswith("data: {"))
        next(events)
        server.do(
            crawl, "note hm", "timer doom 3 secret", "roll 2d6", "add trap pit", "set east locked", "tell A bell."
        )
        assert "A bell." in next(events)
