import pytest
from support.serving import Server, chromium


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


@pytest.fixture(scope="session")
def editors_server(tmp_path_factory):
    """Apart from the other, so that other tests' start pages have no library."""
    with Server(tmp_path_factory.mktemp("editor") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


@pytest.fixture(scope="session")
def rulesets_server(tmp_path_factory):
    """Apart from the others, so that their start pages offer only the built-in games."""
    with Server(tmp_path_factory.mktemp("rulesets") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


@pytest.fixture(scope="module")
def browser():
    """While it lasts, Playwright keeps an event loop running, which the tests of the prompt could not start."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if a script throws, the policy is broken, or anything is asked of another host."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []
    context.set_default_timeout(15_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    context.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or faults.append(asked.url))

    def opened(url=None, *, phone=False):
        page = context.new_page()
        if phone:
            page.set_viewport_size({"width": 390, "height": 844})
        if url:
            page.goto(url)
        return page

    yield opened
    context.close()
    assert faults == []
