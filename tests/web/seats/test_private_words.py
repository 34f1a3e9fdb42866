"""Whispers, notes and declarations reach their own seat and the referee, and change no byte for anyone else."""

from datetime import datetime, timedelta

import pytest

from tenfoot import Crawl
from tenfoot.engine.language.verbs import VERBS
from tenfoot.web.app import _routes
from tenfoot.web.downloads_offered import SECRET
from tenfoot.web.routes.downloads import _DOWNLOADS

ASKING = ("look", "party", "log 99", "recap", "help whisper", "amend 1", "Ada: amend 1", "undo", "yes", "whisper Ada")
QUERIES = {
    "api/log": ["", "?last=1", "?after=start"],
    "api/complete": ["?typed=", "?typed=whisper+", "?typed=amend+"],
    "recap": ["", "?as=referee", "?form=markdown", "?form=chat"],
}


def all_sent_to(server, link, prefix):
    """The answer of every route under a link that changes nothing, and how its streams begin."""
    tails = [
        route.path.removeprefix(prefix)
        for route in _routes()
        if route.path.startswith(prefix) and "GET" in route.methods
    ]
    sent = {}
    for tail in (tail for tail in tails if "{character}" not in tail and tail != "api/openapi.json"):
        if tail in ("live", "api/events"):
            with server.http.stream("GET", link + tail) as stream:
                sent[tail] = next(line for line in stream.iter_lines() if line.startswith("data: {"))
            continue
        for query in QUERIES.get(tail, [""]):
            sent[tail + query] = server.http.get(link + tail.format(name="A", page="players.md") + query).content
    return sent | {line: server.post(link, line).text for line in ASKING}


def say_private_words(server, links):
    server.do(links.referee, "whisper Ada The swordfish is awake.")
    server.order(links.referee, {"do": "tell", "to": "Ada", "text": "So is the other swordfish."}).raise_for_status()
    server.do(links.ada, "note My swordfish.", "note Another.", "amend 3 Still a swordfish.", "amend 4")
    server.http.post(links.ada + "api/declarations", json={"words": "feed the swordfish"}).raise_for_status()
    server.http.post(links.ada + "tell-referee", json={"words": "I steal the swordfish."}).raise_for_status()


@pytest.mark.parametrize("line", ["search", "Bran: test strength"], ids=["in play", "during a question"])
def test_private_words_change_nothing_that_another_seat_or_the_shared_screen_can_get(server, seated, line):
    links = seated(dice="players")
    server.do(links.referee, line, encounter=6)
    others = {links.bran: "/p/{players}/s/{character}/", server.players: "/p/{players}/"}
    before = [all_sent_to(server, *other) for other in others.items()]
    say_private_words(server, links)
    assert [all_sent_to(server, *other) for other in others.items()] == before
    for reader in (links.ada, links.referee):
        assert all(server.http.get(reader + tail).text.count("swordfish") >= 3 for tail in ("", "api/view", "api/log"))
        assert all("swordfish" in server.do(reader, asked)["notice"] for asked in ("party", "log", "recap"))


def test_private_words_send_nobody_else_an_event_even_as_the_session_runs_out(server, seated):
    links = seated()
    with Crawl.open(server.data / "crawls" / f"{links.referee.split('/')[-2]}.tenfoot") as crawl:
        crawl.do("session 60 minutes", now=datetime.now() - timedelta(minutes=50, seconds=30))
    server.http.get(links.referee)
    with (
        server.http.stream("GET", links.bran + "live") as seat,
        server.http.stream("GET", server.players + "live") as tv,
    ):
        streams = [(line for line in stream.iter_lines() if line.startswith("data: {")) for stream in (seat, tv)]
        assert all(map(next, streams))
        say_private_words(server, links)
        server.do(links.referee, "tell Ada: a bell tolls.")
        assert all("Ada: a bell tolls." in next(events) for events in streams)


def test_private_words_are_in_nothing_that_the_referee_hands_to_players(server, seated):
    links = seated()
    say_private_words(server, links)
    server.do(links.ada, "note A last swordfish.")
    files = [f"files/{kind}?as=player" for kind in _DOWNLOADS if kind not in SECRET]
    tails = [*files, "recap?as=player", "recap?as=player&form=chat", "solo/", "solo/history", "solo/api/log"]
    for tail in tails:
        assert "swordfish" not in server.http.get(links.referee + tail).raise_for_status().text, tail
    server.do(links.referee, "solo on")
    server.do(links.ada, "note One more swordfish.")
    assert server.post(links.referee + "solo/", "undo").json()["code"] == "not_yours"


def test_what_a_player_tells_the_referee_stands_through_a_turn_until_it_is_dismissed(server, seated):
    links = seated()
    server.do(links.ada, "note Only a thought.")
    assert server.http.post(links.ada + "tell-referee", json={"words": " "}).status_code == 422
    server.http.post(links.ada + "tell-referee", json={"words": "I steal it."}).raise_for_status()
    server.do(links.referee, "wait", encounter=6)
    assert server.http.get(links.referee).text.count("tells only you") == 1
    server.http.post(links.referee + "note-read", json={"character": "Ada", "number": 2}).raise_for_status()
    assert "tells only you" not in server.http.get(links.referee).text


def test_a_whisper_leaves_the_top_of_its_seat_with_its_session(server, seated):
    links = seated()
    for line, shown in (
        ("wait", False), ("whisper Ada Gas.", True), ("end session", False), ("wait", False), ("end session", False),
        ("whisper Ada A dream.", True), ("wait", True),
    ):  # fmt: skip
        server.do(links.referee, line, encounter=6)
        assert ("For you alone" in server.http.get(links.ada).text) is shown, line


@pytest.mark.parametrize("line", [VERBS["whisper"].example, "whisper Ada: you smell gas", "wh to ada you smell gas"])
def test_a_whisper_names_its_hearer(line):
    crawl = Crawl.new(dungeon="sample")
    (entry,) = crawl.do(line)
    assert (entry.details, entry.secret) == ({"words": "you smell gas", "told": True, "to": "Ada"}, True)
