"""The orders that pages send: who may send what, and what comes of odd ones."""

from contextlib import suppress

import msgspec
import pytest
from support.scenes import WINCH_ROOM
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, Refused, TenfootError
from tenfoot.crawl import do_line, locked_game
from tenfoot.engine.language.sent import SENDABLE, read_sent
from tenfoot.formats.text import confined_to
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.web.pages import frame_of
from tenfoot.web.screen_model import Screen, ScreenModel

WAIT = {"do": "wait"}
ODD = (
    "", " ", "Ada", "north", "torch", "0", "-1", "1e9", "9" * 30, "9" * 1500, "d0", "²", ";:=,#{}", "\0", "a.b",
    0, 1, -1, 10**30, -(10**30), 1.5, True, None, [], [""], [[]], [["", ""]], [["hp", ""]], [25, 61], {}, {"": 1},
    {"turns": 0}, {"turns": 10**9}, {"minutes": 10**30}, {"turns": 1, "minutes": 1}, {"encounter": 10**30},
    [{"monster": "orc", "number": ""}], [{"monster": "orc", "number": "-5"}], [{"monster": " "}],
)  # fmt: skip
PLAIN = {
    "edits": [{"edit": "add", "at": ["room"], "keys": {"id": "99"}}],
    "target": "Ada", "patient": "Ada", "name": "Edda", "span": {"turns": 2}, "hours": 1, "pace": "careful", "on": True,
    "spell": "light", "names": ["Bran"], "amount": "1", "gear": "torch", "condition": "sick", "figure": "strength",
    "entry": "coins", "value": "1", "alive": True, "state": "open", "turns": 1, "text": "hm", "mode": "all",
    "question": "is it", "source": "", "words": "3 orcs", "is_total": True, "rolls": {"encounter": 1}, "verb": "take",
    "coins": 5, "days": 2, "room": "2", "stock": "pit", "group": 0, "level": 2, "part": "room", "key": "note",
    "skill": "locks", "skills": ["locks"], "day": 12, "at": [14, 30], "length": 3,
    "faction": "Red Hand", "temper": "open", "money": "5 gp", "xp": 3000, "number": 2, "action": "forage",
}  # fmt: skip
"""A sensible value for each field that an order cannot do without."""
AIMED = {
    "stride": {"feet": 10}, "set_door": {"target": "north"}, "set_light_left": {"target": "torch"},
    "timer_days": {"target": "ritual"},
    "set_timer_left": {"target": "ritual"}, "change_rules": {"setting": "light.torch", "value": "3"},
}  # fmt: skip


def odd_orders():
    """Every order that can be sent, with each field in turn given each odd value."""
    for kind in SENDABLE:
        tag, fields = kind.__struct_config__.tag, msgspec.structs.fields(kind)
        plain = {"do": tag} | {field.name: PLAIN[field.name] for field in fields if field.required} | AIMED.get(tag, {})
        yield plain
        yield from (plain | {field.name: value} for field in fields for value in ODD)


@pytest.mark.parametrize(
    ("rules", "dungeon", "lines"),
    [
        ("old-school", WINCH_ROOM, []),
        pytest.param("classic", None, [], marks=pytest.mark.trial),
        pytest.param("dan-rulez", WINCH_ROOM, ["encounter 2 orcs and 1 ogre"], marks=pytest.mark.trial),
        pytest.param("brighter-worlds", None, ["leave"], marks=pytest.mark.trial),
        ("classic", None, ["dice all", "force"]),
    ],
    ids=["a map", "no map", "an encounter", "outside", "a question"],
)
def test_an_odd_order_is_refused_or_played_and_leaves_a_crawl_that_can_be_drawn(rules, dungeon, lines, tmp_path):
    table = Scripted(rules, dungeon=dungeon)
    table.do("timer ritual 9", *lines)
    crawl, taken = table.crawl, 0
    for nth, order in enumerate(odd_orders()):
        head = crawl._game.journal.head
        try:
            with suppress(TenfootError), confined_to(tmp_path):
                line = read_sent([order])
                for entry in do_line(crawl, line, REFEREE if nth % 4 else PLAYERS):
                    msgspec.json.encode(entry.as_dict())
                taken += 1
                if taken % 10 == 0:
                    with locked_game(crawl) as game:
                        frame_of("referee", ScreenModel(game, Screen("referee"), None))
        except Exception as error:
            pytest.fail(f"{order!r:.200} raised {error!r:.200}")
        if moved := crawl._game.journal.head - head:
            crawl.do(f"undo {moved}" if moved > 0 else f"redo {-moved}")
    assert taken


@pytest.mark.parametrize(
    "order",
    [
        {"do": "sleep", "span": {"turns": 2}},
        {"do": "wait", "span": {"turns": 9}, "doing": "nothing"},
        {"do": "kindle", "target": "torch", "refill": True},
        {"do": "search", "aim": "traps", "wall": "north"},
        {"do": "search", "spots": 3},
        {"do": "bash_door", "turns": 1},
        {"do": "follow", "route": ["vault"]},
        {"do": "stride", "feet": 10, "covered": 50},
        {"do": "take", "listed": [{"words": "x", "item": {"name": "x", "value": 9}}]},
        {"do": "reply", "value": 7, "is_total": False},
        {"do": "travel", "hours": 9999},
        {"do": "set_timer", "name": " ", "span": {"turns": 1}},
        {"do": "newcomer", "name": "Edda", "figures": "very strong"},
    ],
    ids=lambda order: order["do"],
)
def test_an_order_that_no_line_could_give_is_refused(order):
    with pytest.raises(Refused):
        read_sent([order])


def test_the_history_describes_sent_orders_as_lines():
    crawl = Crawl.new("classic", seed=1)
    for order in (
        {"do": "newcomer", "name": "Guard 2", "calling": "Dwarf", "figures": "level 2, hp=9"},
        {"do": "words", "verb": "take", "words": "300 coins", "who": "Ada"},
        {"do": "monsters", "words": "3 orcs and 1 ogre level 4", "level": "2"},
    ):
        do_line(crawl, read_sent([order]), REFEREE)
    assert crawl.history() == [
        "add character Guard 2 class=Dwarf level=2 hp=9",
        "Ada: take 300 coins",
        "encounter 3 orcs level 2 and 1 ogre level 4",
    ]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b'{"orders": []}', 422, "not_understood"),
        (b'{"orders": [3]}', 422, "not_understood"),
        (b'{"orders": [{"do": "dance"}]}', 422, "not_understood"),
        (b'{"orders": [{"do": "wait", "span": {"turns": 0}}]}', 422, "out_of_range"),
        (b'{"orders": [{"do": "undo"}, {"do": "wait"}]}', 422, "not_understood"),
        (b'{"orders": [{"do": "note", "text": "' + b"a" * 2001 + b'"}]}', 422, "out_of_range"),
        (b'{"orders": [{"do": "wait"}], "token": "old"}', 409, "stale"),
        (b'{"orders": [{"do": "wait"}], "rolls": {"encounter": 1}}', 400, None),
        (b'{"orders": [{"do": "note", "text": "\\ud800"}]}', 400, None),
        (b'{"orders": ' + b"[" * 9000 + b"]" * 9000 + b"}", 400, None),
        (b'{"orders": "wait"}', 400, None),
        (b" " * 20_001, 413, None),
    ],
    ids=range(12),
)
def test_a_bad_request_is_explained_and_changes_nothing(server, body, status, code):
    crawl = server.begin()
    before, answer = server.view(crawl), server.http.post(crawl + "orders", content=body)
    assert (answer.status_code, answer.json().get("code")) == (status, code)
    assert answer.json()["error"]
    assert server.view(crawl) == before


def test_a_refused_line_has_its_code(server):
    crawl = server.begin()
    assert server.post(crawl, "talk").json()["code"] == "no_encounter"
    assert server.post(crawl, "wait", token="old").json()["code"] == "stale"
    assert server.post(crawl + "solo/", "wait", rolls={"encounter": 6}).json()["code"] == "referee_only"


def test_the_players_seat_sends_only_answers_and_the_solo_seat_only_a_players_orders(server):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "dice players")
    corrections = (
        {"do": "reveal"},
        {"do": "edit_sheet", "target": "Ada", "entry": "hp", "value": "99"},
        {"do": "typed_gift", "target": "Ada", "words": "9 torches"},
        {"do": "monsters", "words": "3 orcs"},
        {"do": "words", "verb": "reveal", "words": ""},
        {"do": "change_rules", "source": "classic"},
        {"do": "override", "rolls": {"encounter": 6}},
        {"do": "undo"},
    )
    for order in corrections:
        assert server.order(crawl + "solo/", order).json()["code"] == "referee_only", order
    for order in (*corrections, WAIT, {"do": "note", "text": "hm"}, {"do": "words", "verb": "wait", "words": ""}):
        assert server.order(server.players, order).json()["code"] == "referee_only", order
    server.do(crawl, "Ada: test strength")
    answer = {"do": "reply", "value": 9, "is_total": True}
    assert server.order(server.players, answer, WAIT).status_code == 422
    assert server.order(server.players, answer).status_code == 200
    assert not server.view(crawl)["asking"]


def test_a_room_tapped_on_the_map_is_never_taken_for_an_exit():
    """To players the first room is A, and "a" is also short for the archway that leads on from the second."""
    third = '[[room]]\nid = "3"\n[[passage]]\nfrom = "2"\nto = "3"\nside = "east"\nkind = "archway"\nfeet = 10'
    table = Scripted(dungeon=two_rooms(door="open = true") + third)
    table.do("go north")
    do_line(table.crawl, read_sent([{"do": "go", "target": "A", "to_room": True}]), PLAYERS)
    assert table.view.room == "1"
    with pytest.raises(Refused, match='no room "C"'):
        do_line(table.crawl, read_sent([{"do": "go", "target": "C", "to_room": True}]), PLAYERS)
