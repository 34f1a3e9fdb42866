"""Draws the editor's list, and the part of the dungeon that is chosen in it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from markupsafe import Markup
from msgspec import Meta, Struct

from tenfoot.model.atlas import shown_number
from tenfoot.model.dungeon import Dungeon, Feature, Item, KeySection, Level, Occupants, Passage, Room, Suggestion, Trap
from tenfoot.model.edits import AcceptSuggestion
from tenfoot.views.suggestions import ShownSuggestion, shown_suggestion
from tenfoot.web.editor.editable import EditorState
from tenfoot.web.editor.entries import free_number, paragraphs_of, split_proposal
from tenfoot.web.editor.fields import PartField
from tenfoot.web.editor.findings import Findings, findings_of
from tenfoot.web.editor.forms import FormMaker, PartList, fold_of
from tenfoot.web.editor.key_list import key_lines, rooms_by_level
from tenfoot.web.editor.pasted import rows_text
from tenfoot.web.pages import render

MAX_EDITS = 2000
"""In one step of undo."""

_Place = Annotated[int, Meta(ge=0)]


class ChosenPart(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["room", "section", "dungeon", "tables", "monsters", "new"] = "room"
    key: str = ""
    """A room's number, or a section's place."""


class EditorQuery(Struct, frozen=True, forbid_unknown_fields=True):
    chosen: ChosenPart
    near: _Place = 0
    """The place in the list of the last room shown. The one there is shown when the chosen one is gone."""
    unfolded: frozenset[str] = frozenset()
    split: _Place | None = None
    """Where the entry is about to be split."""
    listed: str = ""
    """The revision whose list the page has already."""


class EditorDrawing(NamedTuple):
    title: str
    revision: str
    can_undo: bool
    can_redo: bool
    chosen: ChosenPart
    near: int
    key: Markup | None
    part: Markup


def drawn(state: EditorState, query: EditorQuery) -> EditorDrawing:
    dungeon, findings = state.dungeon, _findings(state)
    chosen, near = _settled(dungeon, query)
    maker = FormMaker(state, findings, query.unfolded, chosen.key if chosen.kind == "room" else "")
    shared = {"dungeon": dungeon, "maker": maker, "findings": findings, "fold_of": fold_of, "Field": PartField}
    match chosen.kind:
        case "room":
            own = _room(dungeon, rooms_by_level(dungeon)[near], maker, query.split)
        case "section":
            own = _section(dungeon, int(chosen.key), query.split)
        case "new":
            own = _new_room(dungeon, near, maker)
        case _:
            own = _whole(dungeon, maker)
    part = render(f"editor/{chosen.kind}", **shared, **own) + render("editor/names", lists=maker.names_offered())
    key = None if query.listed == state.revision else render("editor/list", lines=list(key_lines(dungeon, findings)))
    return EditorDrawing(dungeon.shown_title, state.revision, state.can_undo, state.can_redo, chosen, near, key, part)


def _settled(dungeon: Dungeon, query: EditorQuery) -> tuple[ChosenPart, int]:
    """What is shown, and the place of the room that is or was."""
    chosen, numbers = query.chosen, [room.id for room in rooms_by_level(dungeon)]
    near = max(0, min(query.near, len(numbers) - 1))
    if chosen.kind == "room" and chosen.key in numbers:
        return chosen, numbers.index(chosen.key)
    if chosen.kind == "room" or (chosen.kind == "section" and chosen.key not in map(str, range(len(dungeon.sections)))):
        return ChosenPart("room", numbers[near]) if numbers else ChosenPart("dungeon"), near
    return chosen, near


def _room(dungeon: Dungeon, room: Room, maker: FormMaker, split: int | None) -> dict[str, Any]:
    at = ("room", room.id)

    def own(label: str, key: str, kind: type, parts: tuple[Struct, ...]) -> PartList:
        return PartList(label, maker.cards((*at, key), parts), maker.new((*at, key), kind))

    doors = [maker.card(("passage", way.id), way) for way in dungeon.passages if room.id in (way.start, way.end)]
    numbers = [one.id for one in dungeon.rooms]
    return {
        "room": room,
        "number": shown_number(room.id, room.referees_name),
        "at": at,
        "paragraphs": list(paragraphs_of(room.note, room.text)),
        "split": None if split is None else split_proposal(dungeon, room.note, split, room.id),
        "suggestions": list(_suggestions(dungeon, room)),
        "exits": _accepting_exits(room),
        "before": numbers[nth - 1] if (nth := numbers.index(room.id)) else "",
        "lists": [
            own("Monsters", "occupants", Occupants, room.groups),
            own("Things", "item", Item, room.items),
            own("Traps", "trap", Trap, room.traps),
            own("Features", "feature", Feature, room.features),
            PartList("Doors and ways", doors, maker.new(("passage",), Passage, {"from": room.id})),
        ],
    }


def _section(dungeon: Dungeon, nth: int, split: int | None) -> dict[str, Any]:
    section = dungeon.sections[nth]
    return {
        "section": section,
        "at": ("section", nth),
        "paragraphs": list(paragraphs_of(section.text)),
        "split": None if split is None else split_proposal(dungeon, section.text, split, ""),
    }


def _new_room(dungeon: Dungeon, near: int, maker: FormMaker) -> dict[str, Any]:
    """It begins on the level and in the section of the room that was last shown."""
    beside = rooms_by_level(dungeon)[near] if dungeon.rooms else Room("")
    first = {"id": free_number(dungeon), "level": beside.level, "note": ""}
    return {"fields": maker.new_fields(Room, ("name", "text", "table"), first), "section": beside.section}


def _whole(dungeon: Dungeon, maker: FormMaker) -> dict[str, Any]:
    levels = {room.level: Level(room.level) for room in dungeon.rooms} | {one.number: one for one in dungeon.levels}
    cards = [maker.card(("level", number), levels[number]) for number in sorted(levels)]
    return {
        "levels": PartList("Levels", cards, maker.new(("level",), Level, number=max(levels, default=0) + 1)),
        "sections": PartList("Sections", [], maker.new(("section",), KeySection, text="")),
        "exits": [edit for room in dungeon.rooms for edit in _accepting_exits(room)][:MAX_EDITS],
        "rows_text": rows_text,
    }


def _suggestions(dungeon: Dungeon, room: Room) -> Iterator[tuple[ShownSuggestion, Suggestion, list[tuple[str, Any]]]]:
    """Each with its other places, as edits that a page can send."""
    for nth, one in enumerate(room.suggestions):
        shown = shown_suggestion(dungeon, room, nth)
        yield shown, one, [(label, msgspec.to_builtins(edit)) for label, edit in shown.choices]


def _accepting_exits(room: Room) -> list[Any]:
    """Those whose far end is known. The last goes first, so that the others keep their places."""
    nths = [nth for nth, one in enumerate(room.suggestions) if one.passage and one.passage.end]
    return [msgspec.to_builtins(AcceptSuggestion(room.id, nth)) for nth in reversed(nths)]


_checked: list[tuple[EditorState, Findings]] = []
"""The last findings, since most drawings only unfold something or choose another room."""


def _findings(state: EditorState) -> Findings:
    for earlier, findings in _checked[:]:
        if (earlier.revision, earlier.stock) == (state.revision, state.stock):
            return findings
    _checked[:] = [(state, findings := findings_of(state))]
    return findings
