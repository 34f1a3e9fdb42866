"""A small adventure in a server's library, and the editor's addresses."""

from functools import cache

KEY = """# The Old Well

## 1. Rim

A bucket hangs by a frayed rope. A door leads north to room 2. Stairs go down to room 3.

## 2. Ledge

Moss covers a row of iron rungs 🪜 in the wall.

The third rung is a lever.

## 3. Sump

Cold water stands knee deep. A secret door is hidden in the east wall.

Beyond it, a dry alcove holds old bones.
"""


@cache
def _imported(server):
    return server.http.post(server.referee + "api/dungeons?name=well.md", content=KEY).raise_for_status().json()["name"]


def in_library(server):
    """Gives the name of a fresh copy, and its editor's address."""
    name = server.http.post(server.referee + "dungeons/copy", json={"name": _imported(server)}).json()["dungeon"]
    return name, f"{server.referee}d/{name}/"


def state(server, editor):
    return server.http.get(editor + "state").raise_for_status().json()


def room_in(server, editor, number):
    return next(room for room in state(server, editor)["dungeon"]["room"] if room["id"] == number)


def edit(server, editor, *edits, revision=None):
    sent = {"revision": revision or state(server, editor)["revision"], "edits": edits}
    return server.http.post(editor + "edits", json=sent)
