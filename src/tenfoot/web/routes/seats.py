"""Taking a seat, leaving it, and the referee's say over who has one."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.engine.game import Game
from tenfoot.engine.language.sent import read_sent
from tenfoot.web.openapi.operations import described
from tenfoot.web.routes.common import json, message_of, seated, server_of
from tenfoot.web.seats.seating import Seating, character_named

_MOST_KEYS = 50


class ListedSeat(Struct):
    character: str
    taken: bool
    locked: bool
    dead: bool


class SeatWanted(Struct, forbid_unknown_fields=True):
    character: str
    """Their name."""


class SeatTaken(Struct):
    character: str
    url: str
    """The path of the seat's own link. Whoever has it can act for the character."""


class SeatChange(Struct, forbid_unknown_fields=True):
    character: str
    """Their name."""
    do: Literal["free", "lock", "unlock", "pass on"]
    """To pass on is to let its player read the notes and whispers from before they took it."""


class RememberedKeys(Struct, forbid_unknown_fields=True):
    keys: Annotated[list[str], Meta(max_length=_MOST_KEYS)]


class WhisperRead(Struct, forbid_unknown_fields=True):
    at: Annotated[datetime, Meta(tz=True)]


class WordsForReferee(Struct, forbid_unknown_fields=True):
    words: str


class NoteRead(Struct, forbid_unknown_fields=True):
    character: str
    number: int


@described("List each character's seat.", gives=list[ListedSeat])
async def seats(request: Request) -> Response:
    open_crawl, screen = seated(request)
    rows = await open_crawl.look(screen, lambda model: model.seats.rows)
    return json([ListedSeat(row.name, row.taken, row.locked, row.dead) for row in rows])


@described("Take a character's seat.", takes=SeatWanted, gives=SeatTaken, status=201)
async def take_seat(request: Request) -> Response:
    (open_crawl, _), wanted = seated(request), await message_of(request, SeatWanted)

    def take(game: Game, seating: Seating) -> SeatTaken:
        who = character_named(game, wanted.character)
        return SeatTaken(who.name, _seat_path(request, seating.take(game, who, datetime.now().astimezone())))

    return json(await open_crawl.with_seats(take), 201)


@described("Leave this seat. Its key stops working.", gives=dict[str, str])
async def leave_seat(request: Request) -> Response:
    open_crawl, screen = seated(request)
    await open_crawl.with_seats(lambda game, seating: seating.free(seating.with_key(game, screen.key)))
    return json({})


@described("Free, lock or unlock a seat.", takes=SeatChange, gives=list[ListedSeat])
async def change_seat(request: Request) -> Response:
    (open_crawl, _), asked = seated(request), await message_of(request, SeatChange)

    def change(game: Game, seating: Seating) -> None:
        seat = seating.seat_of(game, character_named(game, asked.character))
        if asked.do == "free":
            seating.free(seat)
        elif asked.do == "pass on":
            seating.keep(replace(seat, since=None))
        else:
            seating.keep(replace(seat, locked=asked.do == "lock"))

    await open_crawl.with_seats(change)
    return await seats(request)


async def held(request: Request) -> Response:
    """Of the keys that a phone remembers, the seats that are still its own. Those of the living come first."""
    (open_crawl, _), remembered = seated(request), await message_of(request, RememberedKeys)

    def still_held(game: Game, seating: Seating) -> list[SeatTaken]:
        members = {one.id: one for one in game.state.party.members}
        found = [(members[seat.character], seat.key) for seat in seating.with_keys(game, remembered.keys)]
        found.sort(key=lambda pair: pair[0].dead)
        return [SeatTaken(who.name, _seat_path(request, key)) for who, key in found]

    return json(await open_crawl.with_seats(still_held))


async def whisper_read(request: Request) -> Response:
    (open_crawl, screen), read = seated(request), await message_of(request, WhisperRead)

    def put_away(game: Game, seating: Seating) -> None:
        seating.keep(replace(seating.with_key(game, screen.key), whispers_read=read.at))

    await open_crawl.with_seats(put_away)
    return json({})


async def tell_referee(request: Request) -> Response:
    """The words are a private note, which is also put before the referee."""
    (open_crawl, screen), told = seated(request), await message_of(request, WordsForReferee)
    said = await open_crawl.say(read_sent([{"do": "note", "text": told.words}]), screen, None)
    numbers = [entry.details["number"] for entry in said.entries if entry.type == "private_note"]

    def show(game: Game, seating: Seating) -> None:
        seat = seating.with_key(game, screen.key)
        seating.keep(replace(seat, notes_told=tuple(sorted({*seat.notes_told, *numbers}))))

    await open_crawl.with_seats(show)
    return json({"notice": "Only the referee is told. It is in your notes too."})


async def note_read(request: Request) -> Response:
    (open_crawl, _), read = seated(request), await message_of(request, NoteRead)

    def put_away(game: Game, seating: Seating) -> None:
        seat = seating.seat_of(game, character_named(game, read.character))
        seating.keep(replace(seat, notes_told=tuple(one for one in seat.notes_told if one != read.number)))

    await open_crawl.with_seats(put_away)
    return json({})


def _seat_path(request: Request, key: str) -> str:
    return f"{server_of(request).players_path}s/{key}/"


PLAYERS = [
    Route("/api/seats", seats),
    Route("/api/seats", take_seat, methods=["POST"]),
    Route("/held", held, methods=["POST"]),
]
SEATED = [
    Route("/api/leave", leave_seat, methods=["POST"]),
    Route("/whisper-read", whisper_read, methods=["POST"]),
    Route("/tell-referee", tell_referee, methods=["POST"]),
]
REFEREES = [
    Route("/api/seating", seats),
    Route("/api/seating", change_seat, methods=["POST"]),
    Route("/note-read", note_read, methods=["POST"]),
]
