"""Rulesets that are made, changed and kept with no crawl open."""

import json
import re
import time
import tomllib

import pytest

from tenfoot.rulesets.loading import load_rules


@pytest.fixture
def server(rulesets_server):
    return rulesets_server


pytestmark = pytest.mark.xdist_group("kept rulesets")


class Kept:
    def __init__(self, server, answer):
        assert answer.status_code == 201, answer.text
        self.server, self.name = server, answer.json()["name"]
        self.url, self.file = f"{server.referee}rulesets/{self.name}/", server.data / "files" / self.name

    def set(self, setting, value, **more):
        return self.server.order(self.url, {"do": "change_rules", "setting": setting, "value": value}, **more)

    def rewind(self, way="undo"):
        return self.server.order(self.url, {"do": way})

    def write(self, text, token=None):
        return self.server.http.post(self.url + "text", json={"text": text, "token": token or self.token})

    @property
    def page(self):
        return self.server.http.get(self.url).text

    @property
    def token(self):
        return re.search(r'<body data-token="(\w+)"', self.page)[1]

    @property
    def keys(self):
        return tomllib.loads(self.file.read_text(encoding="utf-8"))


def ask_for(server, title, source="classic"):
    return server.http.post(server.referee + "rulesets/new", json={"title": title, "source": source})


def make(server, title, source="classic"):
    return Kept(server, ask_for(server, title, source))


def test_each_change_is_in_the_file_at_once_and_can_be_undone(server):
    kept = make(server, "Short Torches")
    first = kept.file.read_bytes()
    kept.set("light.torch", "3").raise_for_status()
    kept.set("title", '"Shorter"').raise_for_status()
    assert kept.keys == {"extends": "classic", "title": "Shorter", "light": {"torch": 3}}
    assert load_rules("shorter", server.data).light.torch == load_rules("short-torches", server.data).light.torch == 3
    assert server.view(server.begin(rules=kept.name))["game"] == "Shorter"

    assert "whole number" in kept.set("light.torch", "long").json()["error"]
    assert [kept.rewind().status_code for _ in range(3)] == [200, 200, 422]
    assert kept.file.read_bytes() == first
    kept.rewind("redo").raise_for_status()
    assert kept.keys["light"] == {"torch": 3}
    assert list(server.data.glob(".*")) == []


def test_what_was_changed_by_hand_is_never_overwritten(server):
    kept = make(server, "By Hand")
    kept.set("light.torch", "3").raise_for_status()
    seen, by_hand = kept.token, b'# Mine.\r\nextends = "classic"\r\nrest.every = 9\r\n'
    kept.file.write_bytes(by_hand)
    answers = [kept.set("light.torch", "4", token=seen), kept.write('extends = "minimal"', seen), kept.rewind()]
    assert [answer.status_code for answer in answers] == [409, 409, 422]
    assert kept.file.read_bytes() == by_hand
    kept.set("rest.every", "8", token=kept.token).raise_for_status()
    assert kept.file.read_bytes() == by_hand.replace(b"9", b"8")


@pytest.mark.trial
def test_a_broken_file_is_shown_with_its_problem_and_mended_as_text(server):
    kept, broken = make(server, "Broken"), 'extends = "classic"\ntitle = "Broken"\n[light]\ntorhc = 4\n'
    kept.file.write_text(broken)
    for page in (kept.page, server.http.get(server.referee).text):
        assert ">broken.toml, line 4: light.torhc: there is no such key" in page
    assert "must be mended first" in kept.set("light.torch", "2").json()["error"]
    assert "must be mended first" in ask_for(server, "On Top", kept.name).json()["error"]
    assert "broken.toml, line 5: light.lantern" in kept.write(broken + "lantern = -1").json()["error"]
    assert "circle" in kept.write('extends = "broken.toml"').json()["error"]
    assert server.http.get(kept.url + "file").content == kept.file.read_bytes()
    kept.write(broken.replace("torhc", "torch")).raise_for_status()
    assert kept.keys["light"] == {"torch": 4}
    kept.rewind().raise_for_status()
    assert kept.file.read_text() == broken


@pytest.mark.trial
def test_one_ruleset_follows_another_and_is_downloaded_whole(server):
    parent = make(server, "Parent")
    child = make(server, "Child", parent.name)
    parent.set("light.torch", "3").raise_for_status()
    parent.set("title", '"Renamed Parent"').raise_for_status()
    child.set("light.lantern", "9").raise_for_status()
    assert child.keys == {"extends": "parent.toml", "title": "Child", "light": {"lantern": 9}}
    downloaded = tomllib.loads(server.http.get(child.url + "file").text)
    assert downloaded == {"extends": "classic", "title": "Child", "light": {"torch": 3, "lantern": 9}}

    copies = [Kept(server, server.http.post(server.referee + "rulesets/copy", json={"name": child.name})) for _ in "12"]
    assert [copy.keys for copy in copies] == [child.keys | {"title": f"Child (copy{n})"} for n in ("", " 2")]

    removed = server.http.post(server.referee + "added/move", json={"name": parent.name, "to": "bin"}).json()
    assert "Child" in removed["notice"]
    assert "It is in the bin" in server.http.get(parent.url).json()["error"]
    server.http.post(server.referee + "added/move", json={"name": parent.name, "to": "files"}).raise_for_status()
    child.set("light.lantern", "as it was").raise_for_status()


RARER_NAMES = [pytest.param(title, marks=pytest.mark.trial) for title in ("C:\\temp\\x", "com1.txt", "?", '"""')]


@pytest.mark.parametrize("title", ["../../<i>é</i> 洞窟", "NUL", *RARER_NAMES])
def test_any_name_is_only_a_name(server, title):
    before = set(server.data.rglob("*"))
    kept = make(server, title)
    assert set(server.data.rglob("*")) - before == {kept.file}
    assert re.fullmatch(r"(?!(nul|com1)\.)[\w-]+\.toml", kept.name)
    assert load_rules(title, server.data).title == title
    assert "<i>é" not in kept.page + server.http.get(server.referee).text


@pytest.mark.trial
def test_a_name_that_is_taken_blank_or_too_long_is_refused(server):
    kept, _ = make(server, "One"), make(server, "The Other")
    for title in ("the other", "Classic B/X", "minimal", " ", "x" * 61):
        assert ask_for(server, title).status_code == 422
        assert kept.set("title", json.dumps(title)).status_code == 422
    assert kept.keys["title"] == "One"


def test_only_a_ruleset_among_the_added_files_is_reached(server):
    table, kept = server.add("halls.txt", "Bats\nRats\n").json()["name"], make(server, "Fenced")
    (server.data / "outside.toml").write_text('extends = "classic"')
    for name in (table, "..%5Coutside.toml", "outside.toml"):
        assert server.http.get(f"{server.referee}rulesets/{name}/file").status_code == 404
    assert ask_for(server, "Sly", "../outside.toml").status_code == 404
    for answer in (kept.write('extends = "../outside.toml"'), kept.set("light.from", '"../outside.toml"')):
        assert "only the files that were added" in answer.json()["error"]
    assert server.order(kept.url, {"do": "wait"}).status_code == 422


@pytest.mark.trial
def test_a_crawls_rules_are_kept_for_other_crawls(server):
    crawl = server.begin(rules="classic")
    server.do(crawl, "set light.torch 3", "set encounters.from brighter-worlds", "set movement.armour.light taken out")
    kept = Kept(server, server.http.post(crawl + "rules/keep", json={"title": "Tuesday"}))
    assert kept.keys == {
        "extends": "classic", "title": "Tuesday", "light": {"torch": 3}, "encounters": {"from": "brighter-worlds"},
        "movement": {"armour": {"light": "taken out"}},
    }  # fmt: skip


@pytest.mark.trial
def test_it_is_playtested_against_what_it_extends(server):
    kept = make(server, "Crowded")
    kept.set("encounters.chance", "6").raise_for_status()
    status = server.http.post(kept.url + "playtest", json={"runs": 30}).raise_for_status().json()
    while status["running"]:
        time.sleep(0.2)
        status = server.http.get(kept.url + "playtest").json()
    assert "changed from 1 to 6" in status["html"]
    report = server.http.get(kept.url + "playtest/report?save")
    assert "crowded-playtest" in report.headers["content-disposition"]
    assert "Classic B/X" in report.text
    assert "Crowded" in report.text
    assert "report" not in server.http.get(make(server, "Untried").url + "playtest").json()["html"]


def test_a_crawls_rules_are_downloaded_under_the_name_that_was_typed(server):
    rules = server.begin(rules="classic") + "rules/"
    named = server.http.get(rules + "file", params={"title": ' Mo\'s  "Halls"'})
    assert tomllib.loads(named.text)["title"] == 'Mo\'s "Halls"'
    assert "mos-halls.toml" in named.headers["content-disposition"]
    assert "title" not in tomllib.loads(server.http.get(rules + "file").text)


def test_a_crawls_rules_update_a_namesake_only_when_asked_and_the_old_one_is_in_the_bin(server):
    kept, crawl = Kept(server, ask_for(server, "Twice Kept")), server.begin(rules="classic")
    kept.set("summary", '"Short torches."')
    kept.file.write_bytes(before := b"# For Thursdays.\n" + kept.file.read_bytes())
    server.do(crawl, "set light.torch 3")
    assert server.http.post(crawl + "rules/keep", json={"title": "twice kept"}).json()["code"] == "name_taken"
    assert kept.file.read_bytes() == before
    assert server.http.post(crawl + "rules/keep", json={"title": "twice kept", "update": True}).status_code == 201
    assert [kept.keys[key] for key in ("title", "summary", "light")] == ["Twice Kept", "Short torches.", {"torch": 3}]
    assert "# For Thursdays." in kept.file.read_text()
    assert before in [path.read_bytes() for path in server.data.glob(f"bin/**/{kept.name}")]
    assert server.http.post(crawl + "rules/keep", json={"title": "classic", "update": True}).status_code == 422


@pytest.mark.trial
def test_a_ruleset_is_tried_for_an_evening_and_tuned_in_steps(server):
    kept = Kept(server, ask_for(server, "Tuned"))

    def answer(**asked):
        shown = server.http.post(kept.url + "playtest", json={"runs": 2, "turns": 2, **asked}).json()
        while shown["running"]:
            time.sleep(0.1)
            shown = server.http.get(kept.url + "playtest").json()
        return shown["html"]

    assert "one evening of 2 turns" in answer()
    aim = {"metric": "wanderers", "wanted": 2, "setting": "light.torch", "low": 30, "high": 10}
    tuned = answer(aim=aim)
    assert ("made no difference" in tuned, "13 gives" in tuned, "Set it to" in tuned) == (True, True, False)
    assert 'role="alert"' in answer(aim=aim | {"low": 10})
