"""What benchmarks/strain found at the web table."""

import asyncio
import os
import shutil
import signal
import socket
import sqlite3
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from support.serving import Server

from tenfoot import BadFile, Crawl
from tenfoot.web.folder import Folder
from tenfoot.web.phones import Phones
from tenfoot.web.server_state import ServerState

needs_posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals, or to move a file that is open")


@needs_posix
def test_a_crawl_whose_file_is_replaced_refuses_one_line_and_then_plays_the_new_file(server, tmp_path):
    screen = server.begin(rules="classic")
    token, path = server.view(screen)["token"], server.data / "crawls" / f"{screen.split('/')[-2]}.tenfoot"
    Crawl.new("minimal", path=tmp_path / "other").close()
    shutil.copy(tmp_path / "other", path)
    answer = server.post(screen, "note lost", token=token)
    assert (answer.status_code, "replaced" in answer.text) == (409, True)
    assert server.view(screen)["rules"] == "minimal"
    server.do(screen, "note kept")
    with Crawl.open(path) as crawl:
        assert [entry.text for entry in crawl.log() if entry.type == "note"] == ["Note: kept"]


def test_a_players_link_that_cannot_be_saved_is_not_changed(tmp_path):
    state = ServerState(Folder(tmp_path / "data"), Phones(0, asyncio.Protocol))
    before = state.players_path
    shutil.rmtree(tmp_path / "data")
    with pytest.raises(BadFile, match="cannot write to its data folder"):
        state.change_players_link()
    assert state.players_path == before


@needs_posix
def test_a_lost_folder_is_explained_and_ctrl_c_is_quiet_while_a_line_waits_for_a_held_file(tmp_path):
    with Server(tmp_path / "data") as server, socket.socket() as waiting:
        screen = server.begin()
        server.view(screen)
        (server.data / "files").rmdir()
        assert "data folder is there" in server.http.get(server.referee).text

        with closing(sqlite3.connect(next((server.data / "crawls").iterdir()))) as other:
            other.execute("BEGIN EXCLUSIVE")
            waiting.connect(("127.0.0.1", server.port))
            waiting.sendall(f"GET {urlsplit(screen).path}api/view HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            server.http.get(server.referee + "nowhere")  # By its answer, the request above has been taken up.
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(15) == 0
    assert server.errors.splitlines()[1:] == []


@needs_posix
def test_the_draft_that_a_kill_leaves_during_an_upload_is_cleared_at_the_next_start(tmp_path):
    def wait_for_drafts(count):
        deadline = time.monotonic() + 15
        while len(list(server.data.glob(".*.draft"))) != count:
            assert time.monotonic() < deadline
            time.sleep(0.02)

    with Server(tmp_path / "data") as server, socket.create_connection(("127.0.0.1", server.port)) as upload:
        head = f"POST {urlsplit(server.referee).path}api/files HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 900"
        upload.sendall(f"{head}\r\n\r\n1 Rats".encode())
        wait_for_drafts(1)
        server.kill()
        server.start()
        wait_for_drafts(0)
