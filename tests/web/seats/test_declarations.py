"""Declarations gather, and the referee plays them as one line."""

import tomllib

import pytest
from support.seats import seat_link
from support.secrets_kept import with_secrets_at_the_door, without_secrets

from tenfoot.formats.dungeons import SAMPLE
from tenfoot.formats.toml_writer import as_toml

CALM = {"surprise": 6, "reaction": 7}


def declare(server, seat, **what):
    answer = server.http.post(seat + "api/declarations", json=what)
    assert answer.status_code == 200, answer.text


def waiting(server, link):
    listed = server.http.get(link + "api/declarations").json()
    return {one["character"]: one["why_not"] or one["label"] for one in listed}


def play(server, crawl, **more):
    return server.http.post(crawl + "api/declarations/play", json=more)


def deeds(answer):
    return [
        (entry["type"], entry["who"])
        for entry in answer.json()["entries"]
        if entry["type"] != "roll" and "who" in entry
    ]


def test_one_tap_plays_them_as_one_turn_and_undo_brings_them_back(server, seated):
    links = seated()
    token = server.view(links.referee)["token"]
    declare(server, links.ada, words="pray")
    declare(server, links.ada, line="listen east")
    declare(server, links.bran, words="copy  the mural; Ada: drop torch")
    gathered = {"Bran": "copy the mural; Ada: drop torch", "Ada": "Listen: east"}
    assert (waiting(server, links.referee), waiting(server, links.ada)) == (gathered, {"Ada": "Listen: east"})
    assert deeds(play(server, links.referee, token=token)) == [("announced", "Bran"), ("listened", "Ada")]
    assert (server.view(links.referee)["turn"], waiting(server, links.referee)) == (1, {})
    assert play(server, links.referee, token=token).status_code == 409
    server.do(links.referee, "undo")
    assert waiting(server, links.referee) == gathered
    declare(server, links.ada)
    server.http.post(links.referee + "api/declarations/drop", json={"character": "Bran"})
    assert play(server, links.referee).json()["error"] == "Nothing has been declared."


def test_only_a_seats_own_offers_and_words_can_be_declared(server, seated):
    links = seated()
    lines = ("take 500 gp", "Bran: listen east", "go north", "wait 9", "reveal", "rest", "force west")
    for body in (*({"line": line} for line in lines), {"words": " "}, {"words": "a" * 201}):
        assert server.http.post(links.ada + "api/declarations", json=body).status_code == 422, body
    for body in ({"line": "wait", "words": "pray"}, {"words": "pray", "character": "Bran"}):
        assert server.http.post(links.ada + "api/declarations", json=body).status_code == 400, body
    assert waiting(server, links.referee) == {}


def test_a_seats_offers_do_not_depend_on_what_is_unfound(server):
    sample, pages = tomllib.loads(SAMPLE.read_text(encoding="utf-8")), []
    for dungeon in (without_secrets(sample), with_secrets_at_the_door(sample)):
        text = "\n".join(f"{key} = {as_toml(value)}" for key, value in dungeon.items())
        server.do(server.begin(dungeon=server.add("d.toml", text).json()["name"]), "look")
        seat = seat_link(server, "Ada")
        pages.append([server.http.get(seat + tail).text for tail in ("", "api/offers")])
    assert pages[0] == pages[1]
    assert "listen east" in pages[0][1]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("wait", "That was for another turn."),
        ("set room 3", "The party has moved since."),
        ("encounter 1 goblin", "An encounter has begun since."),
        ("set Ada dead", "Ada is dead and cannot act."),
    ],
)
def test_a_declaration_that_has_gone_stale_says_why_and_is_not_played(server, seated, line, why):
    links = seated()
    declare(server, links.ada, line="listen east")
    server.do(links.referee, line, encounter=6, **CALM)
    assert waiting(server, links.referee) == waiting(server, links.ada) == {"Ada": why}
    assert play(server, links.referee).json()["error"] == f"Ada's declaration (Listen: east) was not played. {why}"


def test_one_that_another_spoils_is_left_out_and_the_rest_are_played(server, seated):
    links = seated()
    for seat in (links.ada, links.bran):
        declare(server, seat, line="take brass tags")
    declare(server, seat_link(server, "Cora"), line="listen east")
    answer = play(server, links.referee)
    assert deeds(answer) == [("taken", "Bran"), ("listened", "Cora")]
    assert answer.json()["notice"].startswith("Ada's declaration (Take: brass tags) was not played. There is no")


def test_names_alone_are_enough_for_seats_in_a_crawl_from_a_book(server):
    crawl = server.begin(party="none")
    server.do(crawl, "add character Ada", "add character Bran")
    ada, bran = seat_link(server, "Ada"), seat_link(server, "Bran")
    server.do(ada, "carry 2 candles", "roll d6")
    declare(server, ada, line="listen")
    declare(server, bran, words="hold the torch")
    assert "Listen: a new door" in server.http.get(ada).text
    assert [one["character"] for one in server.http.get(crawl + "api/declarations").json() if not one["why_not"]] == [
        "Ada",
        "Bran",
    ]
    assert play(server, crawl).json()["notice"] == ""
    assert server.view(crawl)["turn"] == 1


def test_where_the_party_does_one_thing_a_turn_the_others_wait(server, seated):
    links = seated()
    server.do(links.referee, "set turn.together false", "set encounters.every 99")
    declare(server, links.ada, words="pray")
    declare(server, links.bran, words="sing")
    assert deeds(play(server, links.referee, character="Ada")) == [("announced", "Ada")]
    assert waiting(server, links.referee) == {"Bran": "sing"}
    declare(server, links.ada, words="pray")
    assert "one thing a turn" in play(server, links.referee).json()["notice"]
    assert (server.view(links.referee)["turn"], waiting(server, links.referee)) == (2, {"Ada": "pray"})


def test_in_an_encounter_all_who_fight_make_one_round_which_real_dice_can_finish(server, seated):
    links = seated(dice="players")
    server.do(links.referee, "encounter 9 goblins", **CALM)
    assert not any(
        "luck" in one["line"] or one["line"] == "fight on" for one in server.http.get(links.ada + "api/offers").json()
    )
    for seat in (links.ada, links.bran):
        declare(server, seat, line="fight")
    declare(server, seat_link(server, "Cora"), words="throw sand")
    assert play(server, links.referee).json()["entries"][0]["text"] == "Cora tries this: throw sand"
    while server.view(links.referee)["asking"]:
        assert play(server, links.referee).json()["code"] == "question_waiting"
        server.do(links.referee, "roll")
    told = [entry["type"] for entry in server.http.get(links.referee + "api/log").json()]
    assert (told.count("round"), waiting(server, links.referee)) == (1, {})


def attackers(answer):
    rolls = (entry for entry in answer.json()["entries"] if entry["type"] == "roll")
    return {roll["who"] for roll in rolls if roll["for"] == "attack"}


def test_a_spell_is_its_casters_part_in_a_round_that_is_played_though_nobody_declares_a_fight(server, seated):
    links = seated()
    dov = seat_link(server, "Dov")
    server.do(links.referee, "encounter 1 ogre level 9", **CALM)
    declare(server, links.ada, words="bow")
    assert "Play what is declared" in server.http.get(links.referee).text
    assert attackers(play(server, links.referee)) == set()
    declare(server, links.ada, line="fight")
    declare(server, dov, line="cast light")
    assert attackers(play(server, links.referee)) & {"Ada", "Dov"} == {"Ada"}
    declare(server, links.ada, words="shout")
    assert "Play the round" in server.http.get(links.referee).text
    attacked = set(map(str.title, attackers(play(server, links.referee))))
    assert attacked & {"Ada", "Dov", "The Ogre"} == {"Dov", "The Ogre"}


def test_no_round_follows_a_declaration_that_ends_the_fight(server, seated):
    links = seated()
    server.do(links.referee, "set Cora level 9")
    server.do(links.referee, "encounter 1 skeleton", surprise=6, reaction=2)
    declare(server, seat_link(server, "Cora"), line="turn undead")
    assert play(server, links.referee).json()["notice"] == ""
    assert server.view(links.referee)["encounter"] is None
