"""Keeps a page that has fallen behind from overwriting what it has not seen.

A revision is a digest of the dungeon, so play that leaves the dungeon alone leaves its revision alone too.
"""

from collections.abc import Sequence
from hashlib import blake2b
from threading import Lock

import msgspec

from tenfoot.model import edits as e
from tenfoot.model.dungeon import Dungeon
from tenfoot.web.editor.addresses import part_at
from tenfoot.web.open_crawl import Stale

_MOST_REMEMBERED = 16

_shown: dict[str, Dungeon] = {}
"""The dungeons that pages were last given, by revision. The latest comes last."""
_lock = Lock()


def revision_of(dungeon: Dungeon) -> str:
    revision = blake2b(msgspec.json.encode(dungeon), digest_size=12).hexdigest()
    with _lock:
        _shown.pop(revision, None)
        _shown[revision] = dungeon
        if len(_shown) > _MOST_REMEMBERED:
            del _shown[next(iter(_shown))]
    return revision


def check_unchanged(dungeon: Dungeon, revision: str, edits: Sequence[e.Edit] | None) -> None:
    """Refuse, unless all that the edits rest on is as it was at that revision. With no edits, all of it must be."""
    if revision == revision_of(dungeon):
        return
    seen = _shown.get(revision)
    addresses = [()] if edits is None else [at for edit in edits for at in _rests_on(edit)]
    if seen is None or any(part_at(seen, at) != part_at(dungeon, at) for at in addresses):
        raise Stale("That was changed somewhere else, so nothing was done. This is how it stands now.", code="stale")


def _rests_on(edit: e.Edit) -> list[e.Address]:
    match edit:
        case e.RevisePart(at, keys):
            return [*((*at, key) for key in keys), *_identity(at)]
        case e.AddPart(at):
            return _identity(at[:-1])
        case e.RemovePart(at) | e.SplitEntry(at):
            return [at]
        case e.MergeRooms(room, into):
            return [("room", room), ("room", into)]
        case e.AcceptSuggestion(room, nth):
            return [("room", room, "suggestion", nth)]
        case e.PlaceRoom(room, level):
            return [("room", room, "pin"), ("room", room, "outline"), ("level", level, "picture")]
        case e.SetPicture(level):
            return [("level", level, "picture")]
    return _identity(("room", edit.room))


def _identity(at: e.Address) -> list[e.Address]:
    """What tells that the address still means the same part, as a number or a place in a list may pass to another."""
    if in_lists := [at[: nth + 1] for nth, step in enumerate(at) if isinstance(step, int) and at[0] != "level"]:
        return in_lists[-1:]
    return [(*at[:2], "heading")] if at[:1] == ("room",) else []
