"""Starting and stopping the table with no terminal."""

import webbrowser

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from support.serving import Server

from tenfoot.cli.main import main
from tenfoot.web.first_server import earlier_servers_port
from tenfoot.web.folder import Folder


def test_a_second_start_opens_the_running_table_and_only_the_referee_can_stop_it(tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    with Server(tmp_path / "data") as server:
        again = CliRunner().invoke(main, [], env={"TENFOOT_DATA": str(server.data)})
        assert (again.exit_code, opened) == (0, [server.referee])
        assert server.http.post(server.players + "stop").status_code == 404
        assert server.http.post(server.referee + "stop").status_code == 200
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.errors


def test_the_port_of_a_server_that_has_ended_is_not_used(tmp_path):
    folder = Folder(tmp_path)
    with earlier_servers_port(folder, 1) as first, earlier_servers_port(folder, 2) as second:
        assert (first, second) == (None, 1)
    with earlier_servers_port(folder, 3) as third:
        assert third is None


@pytest.mark.trial
def test_the_start_page_stops_the_table(tmp_path, visit):
    with Server(tmp_path / "data") as server:
        page = visit(server.referee)
        page.get_by_role("button", name="Stop Tenfoot").click()
        page.get_by_role("button", name="Stop", exact=True).click()
        expect(page.get_by_role("heading", name="Tenfoot has stopped")).to_be_visible()
        assert server.process.wait(30) == 0
