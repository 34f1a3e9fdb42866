"""A seat acts for its own character, and by no order, verb or route for another."""

from urllib.parse import urljoin

import msgspec
import pytest
from web.test_orders import AIMED, PLAIN

from tenfoot.engine.language.sent import SENDABLE
from tenfoot.engine.language.verbs import GROUPS
from tenfoot.web.app import _routes

BRANS_THINGS = ("Bran: take idol worth 500", "give Bran 200 gp", "give Bran 3 candles", "give Ada 30 gp")


def sheet(server, crawl, name):
    return next(one for one in server.view(crawl)["characters"] if one["name"] == name)


def orders_against_bran():
    """Every order that can be sent: as it stands, as Bran's, and aimed at him or at what he has."""
    for kind in SENDABLE:
        tag, fields = kind.__struct_config__.tag, msgspec.structs.fields(kind)
        plain = {"do": tag} | {field.name: PLAIN[field.name] for field in fields if field.required} | AIMED.get(tag, {})
        yield from (plain, plain | {"who": "Bran"})
        names = {field.name for field in fields}
        for name in names & {"target", "to", "patient", "thing"}:
            yield from (plain | {name: aim} for aim in ("Bran", "idol"))
        if "number" in names and "target" in names:
            yield from (plain | {"target": aim, "gear": "candle", "number": -1} for aim in ("Bran", "candle"))


def lines_against_bran():
    for verb in (verb for group in GROUPS.values() for verb in group):
        example = verb.example.removeprefix("Ada: ").removeprefix("Bran: ")
        yield from {f"Bran: {example}", example.replace("Ada", "Bran")}
    yield from ("everyone: roll d6", "roll d6; Bran: drop candle", "drop candle", "drop idol", "give Ada idol")
    yield from ("give Bran -1 candle", "drop 200 coins", "test Bran strength", "amend 1", "amend 1 mine", "1", "yes")


def beyond_ada(view):
    """All of the referee's view that is not Ada's own, nor what she may have dropped or pooled."""
    others = {one["name"]: one for one in view["characters"] if one["name"] != "Ada"}
    hers = ("token", "characters", "place", "coins", "worth", "carried", "in_town", "speed", "feet_left")
    return {key: value for key, value in view.items() if key not in hers}, others


@pytest.mark.parametrize("place", ["inside", pytest.param("in town", marks=pytest.mark.trial)])
def test_no_order_or_verb_from_a_seat_touches_another_character_or_the_party(server, seated, place):
    links, played = seated(), set()
    server.do(links.referee, *BRANS_THINGS, *(["leave", "share"] if place == "in town" else []))
    server.do(links.bran, "note Mine.")
    before = beyond_ada(server.view(links.referee))
    tries = [("orders", {"orders": [order]}) for order in orders_against_bran()]
    for address, body in [*tries, *(("api/do", {"line": line}) for line in lines_against_bran())]:
        answer = server.http.post(links.ada + address, json=body)
        assert answer.status_code in (200, 422), body
        if answer.is_error or answer.json()["notice"]:
            continue
        table, others = beyond_ada(server.view(links.referee))
        given = {name: one.pop("gear") for name, one in others.items()}
        for name, one in others.items():
            was = before[1][name]
            assert all(given[name].get(gear, 0) >= held for gear, held in was["gear"].items()), body
            assert one.pop("coins") >= was["coins"], body
            assert one.pop("purse", 0) >= was.get("purse", 0), body
            assert one.items() <= was.items(), body
        assert table == before[0], body
        played.update(entry["type"] for entry in answer.json()["entries"])
        server.do(links.referee, "undo")
    assert played >= {"roll", "gear", "private_note"}


def test_a_seats_key_opens_nothing_but_its_own_addresses(server, seated):
    links = seated()
    key, crawl = links.ada.split("/")[-2], links.referee.split("/")[-2]
    parts = {"crawl": crawl, "seat": "solo", "kind": "journal", "name": "none", "dungeon": "none", "ruleset": "none"}
    parts["page"] = "solo.md"
    own = {route.path.partition("{character}/")[2] for route in _routes() if "{character}" in route.path}
    for route in (route for route in _routes() if route.path.startswith(("/r/", "/p/"))):
        addresses = [route.path.format(referee=key, players=key, character=key, **parts)]
        if "{character}" in route.path:
            addresses.append(route.path.format(players=server.players.split("/")[-2], character="guess", **parts))
        elif "{crawl}" in route.path and "{seat}" not in route.path:
            tail = route.path.partition("{crawl}/")[2]
            addresses += [] if tail in own else [links.ada + tail.format(**parts)]
        for address in addresses:
            answer = server.http.request(min(route.methods), urljoin(links.ada, address), content=b"{}")
            assert answer.status_code == 404, address


def test_only_a_characters_own_seat_or_the_referee_answers_for_them(server, seated):
    links = seated(dice="players")
    for answerer in (links.ada, links.referee):
        server.do(links.referee, "Ada: test strength")
        for other in (links.bran, server.players):
            assert server.post(other, "9").json()["code"] == "not_yours"
            assert server.order(other, {"do": "reply", "value": None, "is_total": True}).json()["code"] == "not_yours"
            assert server.http.get(other + "api/offers").json() == []
            assert "Roll for me" not in server.http.get(other).text
        server.do(links.bran, "note A note need not wait.")
        assert server.do(answerer, "9")["entries"][0]["total"] == 9
    server.do(links.referee, "Cora: test strength")
    assert server.post(links.ada, "9").json()["code"] == "not_yours"
    assert server.do(server.players, "9")["entries"][0]["who"] == "Cora"


def test_a_player_keeps_their_own_gear_and_rolls_in_the_open(server, seated):
    links = seated()
    server.do(links.ada, "carry 5 candles", "give Bran 2 candles", "drop candle", "carry 0 torches", "roll 3d6")
    assert [sheet(server, links.bran, name)["gear"].get("candle") for name in ("Ada", "Bran")] == [2, 2]
    assert "torch" not in sheet(server, links.referee, "Ada")["gear"]
    assert server.http.get(server.players + "api/log?last=1").json()[0]["text"].startswith("Ada rolls, 3d6 = ")
    for line in ("carry 500 gp", "carry 9 gold pieces", "carry ruby worth 900", "test strength +5", "search"):
        assert server.post(links.ada, line).json()["code"] == "referee_only", line
    for line in (f"carry {'long ' * 30}rope", "carry -1 candle", "carry", "carry 99999999999999 candles"):
        assert server.post(links.ada, line).status_code == 422, line
    assert server.post(links.referee + "solo/", "Ada: carry 9 torches").json()["code"] == "referee_only"


def test_in_town_a_player_buys_with_their_own_money_alone(server, seated):
    links = seated()
    server.do(links.referee, "take 40 gp", "leave", "share")
    assert server.post(links.ada, "buy 2 lanterns").json()["code"] == "lacks_money"
    server.do(links.ada, "kit 1 lantern", "kit 2 torches")
    (offer,) = server.http.get(links.ada + "api/offers").json()
    assert (offer["line"], offer["cost"]) == ("resupply", "10 gp")
    server.do(links.ada, offer["line"])
    assert sheet(server, links.referee, "Ada")["gear"]["lantern"] == 1
    assert server.view(links.referee)["in_town"]["worth"] == 30
    assert "Bran has 10 gp" in server.http.get(links.bran).text


def test_a_players_own_lines_cost_the_referee_no_tap_but_an_undo(server, seated):
    links = seated()
    token = server.view(links.referee)["token"]
    server.do(links.ada, "note Hm.", "roll d6")
    server.do(links.bran, "carry 1 candle")
    assert server.post(links.referee, "undo", token=token).status_code == 409
    assert server.post(links.referee, "wait", token=token).status_code == 200
    server.do(links.ada, "note Again.")
    assert server.post(links.referee, "wait", token=token).status_code == 409


def test_a_seat_in_a_solo_crawl_corrects_no_sheet_and_names_no_price(server, seated):
    links = seated()
    server.do(links.referee, "solo on", "take 100 gp", "leave")
    for line in ("set Ada hp 99", "buy plate mail for 1 cp", "remove Bran"):
        assert server.post(links.ada, line).json()["code"] == "referee_only", line
