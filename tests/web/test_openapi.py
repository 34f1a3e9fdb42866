"""The OpenAPI description is valid, has every public route, and fits what a real server answers."""

import json
import re
from urllib.parse import urljoin

import pytest
from jsonschema import ValidationError
from support import ROOT
from support.description import check_answer, check_value, description, operations
from support.seats import seat_link
from support.serving import Server

from tenfoot.web.app import _routes

pytestmark = pytest.mark.xdist_group("openapi")

CELL = 'title = "Cell"\n[[room]]\nid = "1"\n'
VIEW = {"$ref": "#/components/schemas/ViewWithToken"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Every answer that it gives is checked. `answered` has each operation that has worked."""

    def check(answer):
        operation = check_answer(answer)
        if answer.is_success:
            running.answered.add(operation)

    with Server(tmp_path_factory.mktemp("described") / "data") as running:
        running.answered, running.http.event_hooks = set(), {"response": [check]}
        yield running
    assert "Traceback" not in running.errors, running.errors


def under(link):
    return {(method, path.removeprefix(link)) for method, path in operations(description()) if path.startswith(link)}


def test_every_public_route_is_described_and_nothing_else():
    public = [route for route in _routes() if re.search("/(api|files)/", route.path)]
    assert operations(description()) == {(verb, route.path) for route in public for verb in route.methods - {"HEAD"}}


def test_the_description_is_valid():
    from openapi_spec_validator import OpenAPIV31SpecValidator

    OpenAPIV31SpecValidator(json.loads((ROOT / "docs/openapi.json").read_text(encoding="utf-8"))).validate()


def test_each_link_describes_only_what_it_can_reach(server):
    crawl = server.begin(display_name="Ada's night")
    server.do(crawl, "wait")
    links = {
        server.referee: "/r/{referee}",
        crawl: "/r/{referee}/c/{crawl}",
        crawl + "solo/": "/r/{referee}/c/{crawl}/{seat}",
        server.players: "/p/{players}",
    }
    for address, link in links.items():
        document = server.http.get(address + "api/openapi.json").json()
        assert operations(document) == under(link)
        assert document["servers"] == [{"url": address.rstrip("/")}]
        names = [operation["operationId"] for path in document["paths"].values() for operation in path.values()]
        assert len(names) == len(set(names))
        assert set(re.findall(r"#/components/schemas/(\w+)", json.dumps(document))) == set(
            document["components"]["schemas"]
        )
    assert "NewCrawl" not in document["components"]["schemas"]
    assert server.http.get(server.referee + "c/absent/api/openapi.json").status_code == 404


def test_the_answers_at_each_seat_fit(server):
    crawl = server.begin(rules="classic", dungeon="sample", solo=True).removesuffix("solo/")
    server.do(crawl, "search", "encounter 2 ghoul")
    server.do(crawl, "whisper Ada They are hungry.")
    ada = seat_link(server, "Ada")
    server.do(ada, "note Run.")
    for seat in (crawl, crawl + "solo/", server.players, ada):
        server.do(seat, "status")
        for path in ("view", "log?last=9", "log?after=start", "offers", "complete?typed=go", "openapi.json"):
            server.http.get(f"{seat}api/{path}").raise_for_status()
        with server.http.stream("GET", seat + "api/events") as stream:
            check_value(next(json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: {")), VIEW)
    for seat in (crawl, crawl + "solo/"):
        for path in ("api/odds?line=roll d6", "files/crawl", "files/sheet", "files/journal?as=player"):
            server.http.get(seat + path).raise_for_status()
    download = description()["paths"]["/r/{referee}/c/{crawl}/files/{kind}"]["get"]
    for kind in next(one["schema"]["enum"] for one in download["parameters"] if one["name"] == "kind"):
        server.http.get(f"{crawl}files/{kind}").raise_for_status()
    server.http.post(ada + "api/declarations", json={"words": "back away"})
    for address in (
        server.players + "api/seats",
        crawl + "api/seating",
        *(f"{one}api/declarations" for one in (crawl, ada)),
    ):
        assert server.http.get(address).json()
    server.http.post(crawl + "api/declarations/play", json={})
    server.http.post(crawl + "api/declarations/drop", json={"character": "Ada"})
    server.http.post(crawl + "api/seating", json={"character": "Ada", "do": "lock"})
    server.http.post(ada + "api/leave")
    server.do(crawl, "end encounter", "leave")
    assert server.view(crawl)["place"] is None
    assert server.http.get(crawl + "api/offers").json()
    untried = operations(description()) - server.answered
    assert [path for _, path in untried if not path.startswith("/r/{referee}/api/")] == []


def test_the_answers_under_the_referees_link_fit(server):
    http, api = server.http, server.referee + "api/"
    saved = http.get(server.begin() + "files/crawl").content
    for name, content in {"cell.toml": CELL, "night.tenfoot": saved, "bats.txt": "Bats\nRats\n"}.items():
        assert server.add(name, content).status_code == 201
    name = http.post(api + "dungeons?name=cell.toml", content=CELL).raise_for_status().json()["name"]
    for path in ("crawls", "dungeons", f"dungeons/{name}/file"):
        assert len(http.get(api + path).raise_for_status().content) > len("[]")
    server.players = urljoin(server.referee, http.post(api + "players-link").json()["url"])


@pytest.mark.trial
def test_the_answers_that_read_a_book_or_a_picture_fit(server):
    http, dungeons = server.http, server.referee + "api/dungeons"
    book = ROOT / "tests/formats/adventures/written/glass-hive/glass-hive.pdf"
    picture = ROOT / "examples/adventures/beekeepers-tomb/map.svg"
    name = http.post(dungeons + "?name=hive.pdf", content=book.read_bytes()).json()["name"]
    assert http.post(f"{dungeons}/{name}/maps?name=map.svg", content=picture.read_bytes()).json()["maps"] == 1
    assert http.post(f"{dungeons}/{name}/pages", json={}).status_code == 200
    for pages, last in (("", "ListedDungeon"), ("none", "ErrorAnswer")):
        lines = http.post(f"{dungeons}/{name}/pages", json={"pages": pages}, headers={"accept": "application/x-ndjson"})
        check_value(json.loads(lines.text.splitlines()[-1]), {"$ref": f"#/components/schemas/{last}"})


def test_the_errors_fit(server):
    crawl, http = server.begin(), server.http
    server.do(crawl, "wait")
    errors = [
        (400, http.post(crawl + "api/do", json={"lien": "wait"})),
        (400, http.get(crawl + "api/log?last=x")),
        (403, server.post(server.players, "yes", rolls={"search": 1})),
        (403, http.get(crawl + "api/view", headers={"origin": "null"})),
        (404, http.get(crawl + "files/nothing")),
        (404, http.get(server.referee + "api/dungeons/absent/file")),
        (409, server.post(crawl, "wait", token="old")),
        (409, http.get(crawl + "api/log?after=1-0123456789abcdef")),
        (413, server.post(crawl, "wait" * 10_000)),
        (422, server.post(crawl, "juggle")),
        (422, http.post(server.referee + "api/crawls", json={"rules": "absent"})),
    ]
    assert [answer.status_code for _, answer in errors] == [status for status, _ in errors]


def test_a_field_that_is_missing_or_not_described_would_be_noticed(server):
    view = server.view(server.begin())
    lacking = {key: value for key, value in view.items() if key != "worth"}
    for wrong in (lacking, view | {"weather": "fine"}, view | {"turn": "1"}):
        with pytest.raises(ValidationError):
            check_value(wrong, VIEW)
