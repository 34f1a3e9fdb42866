"""Bringing an adventure in at the start page, and the library's cards there."""

import json
import re
import zipfile
from io import BytesIO
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from support import ROOT, SHARED, needs_shared
from support.browsing import at_turn
from support.pictures_made import png
from support.serving import Server

pytestmark = pytest.mark.xdist_group("importing")

ABBEY = ROOT / "tests/formats/adventures/written/salt-abbey/salt-abbey.pdf"
AUDIT = (ROOT / "tests/web/audit.js").read_text(encoding="utf-8")
ROOMS = {
    "1 Rim": "A bucket hangs by a frayed rope, and creaks.",
    "2 Ledge": "Moss covers a row of iron rungs in the wall.",
    "3 Sump": "Cold water stands knee deep over old bones.",
}
KEY = "\n\n".join(f"## {name.replace(' ', '. ')}\n\n{entry}" for name, entry in ROOMS.items())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, so that other tests' start pages have no library."""
    with Server(tmp_path_factory.mktemp("library") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def send(server, files, address="api/dungeons", **options):
    listed = json.dumps({"files": [{"name": name, "size": len(data)} for name, data in files.items()]})
    return server.http.post(
        server.referee + address, content=b"".join([listed.encode(), b"\n", *files.values()]), **options
    )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, label, files):
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    chooser.value.set_files(files)


def tally(page, thing):
    return page.locator("dialog[open] .tally div", has_text=thing).locator("dd")


@needs_shared
def test_darklochs_pdf_is_in_play_in_three_taps(server, visit):
    page = visit(server.referee)
    choose(page, "Choose files", SHARED / "samples/adventures/darkloch-pdf/Darkloch.pdf")
    expect(tally(page, "Room")).to_have_text("22")
    assert page.evaluate(AUDIT, 36) == []
    button(page, "Play").click()
    page.wait_for_url("**/c/**")
    at_turn(0, page)
    assert server.view(page.url)["room"] == "1"


def test_an_adventure_and_its_map_are_imported_played_and_taken_away(server):
    files = {"../Well.md": KEY.encode(), "map.png": png()}
    *steps, kept = map(json.loads, send(server, files, headers={"accept": "application/x-ndjson"}).text.splitlines())
    assert all(step["progress"].keys() == {"doing", "done", "total"} for step in steps)
    assert (kept["rooms"], kept["maps"], kept["source"]) == (3, 1, "Well.md")
    assert kept in server.http.get(server.referee + "api/dungeons").json()
    assert list(server.data.glob(".*")) == []

    screen = server.begin(library=kept["name"], stock=True)
    for address in (f"{server.referee}api/dungeons/{kept['name']}/file", screen + "files/dungeon"):
        archive = zipfile.ZipFile(BytesIO(server.http.get(address).content))
        assert (len(archive.namelist()), b"frayed rope" in archive.read("dungeon.toml")) == (2, True)
    for address in ("files/dungeon?as=player", "solo/files/dungeon"):
        assert server.http.get(screen + address).status_code == 404
    for kind in ("journal", "map"):
        theirs = server.http.get(f"{screen}files/{kind}?as=player").raise_for_status()
        assert not re.search("frayed|Rim|<image|[.]png", theirs.text)
    assert server.http.get(urljoin(server.players, "api/dungeons")).status_code == 404
    solo = server.http.post(server.referee + "api/crawls", json={"library": kept["name"], "solo": True})
    assert "only a referee can run it" in solo.json()["error"]


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        (b"%PDF-1.7", 400, "Give ?name="),
        (b'{"files": [{"name": "a", "size": 9}]}\nabc', 400, "not of the sizes"),
        (b'{"files": [{"name": "a", "size": 1}, {"name": "A", "size": 1}]}\nab', 400, "the same name"),
        (b'{"files": [{"name": "a", "size": 1}, {"name": "b", "size": 1}]}\nab', 422, "one adventure at a time"),
    ],
)
def test_nothing_is_kept_of_a_bad_request(server, body, status, said):
    answer = server.http.post(server.referee + "api/dungeons", content=body)
    assert (answer.status_code, said in answer.json()["error"], list(server.data.glob(".*"))) == (status, True, [])


def test_any_dungeon_is_copied_to_be_edited_and_can_be_copied_deleted_and_destroyed(server):
    def post(address, **message):
        return server.http.post(server.referee + address, json=message).raise_for_status().json()

    server.add("hut.toml", b'[[room]]\nid = "1"')
    made = [post("dungeons/edit", dungeon=one, rooms=3) for one in ("hut.toml", None, "generated")]
    assert [urljoin(server.referee, one["url"]) for one in made] == [
        f"{server.referee}d/{one['name']}/" for one in made
    ]
    assert post("dungeons/copy", name="hut")["dungeon"] == "hut-copy"
    post("dungeons/move", name="hut", to="bin")
    assert "Restore it" in server.http.get(server.referee + "api/dungeons/hut/file").json()["error"]
    post("bin/empty", crawls=[], files=[], dungeons=["hut"])
    assert [path.name for path in server.data.rglob("hut*.dungeon")] == ["hut-copy.dungeon"]


@pytest.mark.trial
def test_a_card_copies_deletes_and_restores_its_dungeon(server, visit):
    server.http.post(server.referee + "dungeons/edit", json={"dungeon": "sample"})
    page = visit(server.referee)
    button(page, "Edit, download, copy or delete The Long Shift").click()
    button(page, "Make a copy").click()
    button(page, "Edit, download, copy or delete The Long Shift (copy)").click()
    button(page, "Delete The Long Shift (copy)").click()
    page.get_by_text("Bin (1)").click()
    expect(page.locator(".own", has_text="The Long Shift (copy)")).to_have_count(0)
    button(page, "Restore The Long Shift (copy)").click()
    expect(page.locator(".place.added")).to_contain_text("The Long Shift (copy)")


@pytest.mark.trial
def test_pasted_text_a_folder_and_a_later_picture_are_imported(server, visit, tmp_path):
    page = visit(server.referee, phone=True)
    button(page, "Paste text").click()
    page.get_by_label("Its key").fill(KEY)
    page.get_by_label("Its title").fill("The <i>Well")
    button(page, "Read it").click()
    expect(tally(page, "Room")).to_have_text("3")
    assert (page.evaluate(AUDIT, 44), page.locator("i").count()) == ([], 0)
    page.keyboard.press("Escape")

    choose(page, "Choose files", {"name": "map.png", "mimeType": "image/png", "buffer": png()})
    page.locator("#whose-map form button").first.click()
    expect(tally(page, "Map")).to_have_text("1")
    page.keyboard.press("Escape")

    choose(
        page, "Choose files", {"name": "well.md", "mimeType": "text/markdown", "buffer": b"# 1. Rim\nA\n# 2. Sump\nB"}
    )
    button(page, "An adventure, with rooms to play").click()
    expect(tally(page, "Room")).to_have_text("2")
    page.keyboard.press("Escape")

    (notes := tmp_path / "Notes").mkdir()
    for name, entry in (ROOMS | {"4 Drain": "A grating lets the water out to the river."}).items():
        (notes / f"{name}.md").write_text(entry)
    choose(page, "Choose a folder", notes)
    expect(tally(page, "Room")).to_have_text("4")
    page.keyboard.press("Escape")

    (notes / "maps").mkdir()
    (notes / "maps/well.png").write_bytes(png())
    dragging = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        held = {"items": [], "files": [str(notes)], "dragOperationsMask": 1}
        dragging.send("Input.dispatchDragEvent", {"type": step, "x": 100, "y": 100, "data": held})
    expect(tally(page, "Map")).to_have_text("1")


@pytest.mark.trial
def test_a_pdfs_pages_can_be_narrowed_and_a_bad_one_is_explained(server, visit):
    page = visit(server.referee)
    choose(page, "Choose files", {"name": "bad.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 cut short"})
    expect(page.locator("#importing [role=alert]")).to_contain_text("bad.pdf: ")
    page.keyboard.press("Escape")

    choose(page, "Choose files", ABBEY)
    whole = tally(page, "Room").inner_text()
    page.locator("dialog[open]").get_by_label("Only some").fill("1")
    button(page, "Read again").click()
    expect(tally(page, "Room")).not_to_have_text(whole)
    expect(page.locator("dialog[open]").get_by_label("Only some")).to_have_value("1")
