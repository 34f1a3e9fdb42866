"""What the editor can do to a dungeon, before play or during it."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tenfoot.model.dungeon import TrapPlace
from tenfoot.model.pictures import MapPicture, Pixel

Address = tuple[str | int, ...]
"""A part of a dungeon, by its keys in a file: ("room", "5", "item", 0, "trap"). () is the dungeon itself.

A room or a passage goes by its id, a level by its number, and any other member of a list by its place, from 0.
A room's occupants are always a list.
"""
_Offset = Annotated[int, Meta(ge=0)]


class _Edit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="edit"):
    pass


class RevisePart(_Edit, frozen=True, tag="revise"):
    """Write some of a part's keys, as a file would. None leaves a key out. A level need not be listed yet."""

    at: Address
    keys: dict[str, Any]


class AddPart(_Edit, frozen=True, tag="add"):
    """`at` is a list, or the place of a part that is not there yet, such as ("tables", "crypt")."""

    at: Address
    keys: dict[str, Any]


class RemovePart(_Edit, frozen=True, tag="remove"):
    """A room takes its passages with it."""

    at: Address


class SplitEntry(_Edit, frozen=True, tag="split"):
    """Make a new room of the words of a room or a section, from one letter onward."""

    at: Address
    start: _Offset
    id: str
    heading: str = ""


class MergeRooms(_Edit, frozen=True, tag="merge"):
    room: str
    into: str


class RenumberRoom(_Edit, frozen=True, tag="renumber"):
    room: str
    to: str


class MarkAloud(_Edit, frozen=True, tag="aloud"):
    """Have players told these words of a room's note when they enter, or no longer."""

    room: str
    words: str
    aloud: bool = True


class AcceptSuggestion(_Edit, frozen=True, tag="accept"):
    """To dismiss one, remove it."""

    room: str
    nth: _Offset
    on: TrapPlace | None = None
    """What a trap is to be set on, if not what is suggested."""
    in_room: bool = False
    """Whether a trap is to be the room's own, whatever is suggested."""


class PlaceRoom(_Edit, frozen=True, tag="place"):
    """Put a room on a level's picture. An outline needs no pin, and with neither it comes off the picture."""

    room: str
    level: int
    pin: Pixel | None = None
    outline: tuple[Pixel, ...] = ()


class SetPicture(_Edit, frozen=True, tag="picture"):
    """The rooms on it are measured again. If it is another size than the last, they keep their share of it."""

    level: int
    picture: MapPicture | None


Edit = (
    RevisePart
    | AddPart
    | RemovePart
    | SplitEntry
    | MergeRooms
    | RenumberRoom
    | MarkAloud
    | AcceptSuggestion
    | PlaceRoom
    | SetPicture
)
