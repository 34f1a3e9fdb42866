"""A page's event stream over a WebSocket is the same stream, behind the same guard."""

import socket
from contextlib import closing
from urllib.parse import urljoin, urlsplit

import pytest
import websocket
from support.serving import Server

from tenfoot.web.network import network_addresses


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sockets") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def listening(link, **options):
    place = urlsplit(link)
    connection = socket.create_connection((place.hostname, place.port), timeout=10)
    return closing(websocket.create_connection(link.replace("http", "ws", 1), socket=connection, **options))


def next_parts(listener):
    return next(event for event in listener if event.startswith("event: parts")).split("\r\n")[1]


def test_a_socket_carries_what_the_stream_does(own_server):
    crawl = own_server.begin(dungeon="sample")
    own_server.do(crawl, "look")
    link = own_server.players + "live"
    with listening(link) as listener, own_server.http.stream("GET", link) as stream:
        streamed = (line for line in stream.iter_lines() if line.startswith("data: {"))
        assert next_parts(listener) == next(streamed)
        own_server.do(crawl, "tell A bell rings")
        assert "A bell rings" in next_parts(listener)


@pytest.mark.parametrize("options", [{"origin": "http://other.example"}, {"host": "rebound.example"}])
def test_a_socket_from_another_site_is_turned_away(own_server, options):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        listening(own_server.begin() + "live", **options)


def test_a_socket_reaches_only_a_stream_and_only_with_its_key(own_server):
    crawl, keys = own_server.begin(), [link.split("/")[-2] for link in (own_server.referee, own_server.players)]
    for link in (crawl.replace(*keys) + "live", crawl + "api/view", crawl + "api/events"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            listening(link)


def test_a_new_players_link_closes_the_old_ones_sockets(own_server):
    own_server.do(own_server.begin(), "wait")
    with listening(own_server.players + "live") as listener:
        next_parts(listener)
        new = own_server.http.post(own_server.referee + "api/players-link").json()["url"]
        own_server.players = urljoin(own_server.referee, new)
        assert listener.recv_data()[0] == websocket.ABNF.OPCODE_CLOSE


@pytest.mark.skipif(not network_addresses(), reason="This computer is on no network.")
def test_shutting_phones_out_cuts_their_sockets(own_server):
    crawl = own_server.begin()
    own_server.http.post(crawl + "phones", json={"let_in": True}).raise_for_status()
    with listening(crawl.replace("127.0.0.1", network_addresses()[0].host) + "live") as listener:
        next_parts(listener)
        own_server.http.post(crawl + "phones", json={"let_in": False}).raise_for_status()
        with pytest.raises((websocket.WebSocketConnectionClosedException, ConnectionError)):
            listener.recv()
