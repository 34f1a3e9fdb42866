"""The start page, and the pages that stand in for a crawl."""

from support.scenes.common import delve, scene
from tenfoot.store.copies import Copies


@scene
def start(server, page):
    page.goto(server.referee)


@scene
def resuming(server, page):
    delve(server)
    page.goto(server.referee)


@scene
def waiting(server, page):
    page.goto(server.players)


@scene
def astray(server, page):
    page.goto(server.referee + "c/no-such-crawl/")


def _with_copies(server):
    """The file of a crawl that has been copied twice, and played on since."""
    crawl = delve(server)
    path = server.data / "crawls" / f"{crawl.split('/')[-2]}.tenfoot"
    for line in ("wait", "note the lever is warm"):
        Copies(server.data).keep(path)
        server.do(crawl, line, encounter=6)
    return crawl, path


def _damaged(server):
    crawl, path = _with_copies(server)
    path.write_bytes(bytes(100) + path.read_bytes()[100:].replace(b"lever is warm", b"?" * 13))
    return crawl


@scene
def earlier_copies(server, page):
    _with_copies(server)
    page.goto(server.referee)
    page.get_by_title("Rename, copy or delete").first.click()
    page.get_by_role("link", name="Earlier copies").click()
    page.get_by_role("button", name="Restore").first.wait_for()
    page.wait_for_load_state()


@scene
def damaged_in_the_list(server, page):
    _with_copies(server)[1].unlink()
    _damaged(server)
    page.goto(server.referee)
    page.get_by_text("Missing crawls").click()


@scene
def damaged(server, page):
    page.goto(_damaged(server))


@scene
def recovered(server, page):
    page.goto(_damaged(server))
    page.get_by_role("link", name="Recover it").click()
    page.get_by_role("button", name="Recover").click()
    page.get_by_text("The original file is untouched").wait_for()
