"""A small adventure in a server's library, and the editor's addresses."""

from urllib.parse import urljoin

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


def in_library(server, text):
    """Gives its name, and its editor's address."""
    kept = server.http.post(server.referee + "api/dungeons?name=well.md", content=text).raise_for_status().json()
    return kept["name"], urljoin(server.referee, kept["url"])


def state(server, editor):
    return server.http.get(editor + "state").raise_for_status().json()


def room_in(server, editor, number):
    return next(room for room in state(server, editor)["dungeon"]["room"] if room["id"] == number)


def edit(server, editor, *edits, revision=None):
    sent = {"revision": revision or state(server, editor)["revision"], "edits": edits}
    return server.http.post(editor + "edits", json=sent)
