"""A player declares their one thing for the turn, and the referee plays or drops it."""

from msgspec import Struct
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.engine.game import Game
from tenfoot.views.declarations import declaration_of
from tenfoot.views.view_building import view_of
from tenfoot.web.answers import LineAnswer
from tenfoot.web.openapi.operations import described
from tenfoot.web.routes.common import answer_to_line, json, message_of, seated
from tenfoot.web.seats.seating import Seating, character_named


class ListedDeclaration(Struct):
    character: str
    label: str
    """What they mean to do, in words."""
    why_not: str
    """Why it cannot be played as things stand. Empty if it can."""


class NewDeclaration(Struct, forbid_unknown_fields=True):
    line: str = ""
    """That of one of the seat's offers."""
    words: str = ""
    """The player's own, in place of a line."""


class DeclarationsToPlay(Struct, forbid_unknown_fields=True):
    character: str = ""
    """The name of the only one whose declaration is to be played. Empty is everyone's."""
    token: str | None = None
    """That of the view that was acted on."""


class DeclarationToDrop(Struct, forbid_unknown_fields=True):
    character: str
    """Their name."""


@described(
    "List the declarations that wait: all for the referee, and at a seat its own.", gives=list[ListedDeclaration]
)
async def declarations(request: Request) -> Response:
    open_crawl, screen = seated(request)
    tasks = await open_crawl.look(screen, lambda model: model.seats.tasks)
    return json([ListedDeclaration(task.who.name, task.label, task.why_not) for task in tasks])


@described("Declare one thing for the turn.", takes=NewDeclaration, gives=list[ListedDeclaration])
async def declare(request: Request) -> Response:
    """It replaces the seat's earlier one. With neither a line nor words, that is only taken back."""
    (open_crawl, screen), new = seated(request), await message_of(request, NewDeclaration)
    if new.line and new.words:
        raise HTTPException(400, "Give either a line or words.")

    def change(game: Game, seating: Seating) -> None:
        seat, declared = seating.with_key(game, screen.key), None
        if new.line or new.words:
            now = game.situation(seat.viewer)
            declared = declaration_of(now, view_of(now, None), line=new.line, words=new.words)
        seating.keep(replace(seat, declaration=declared, played=None))

    await open_crawl.with_seats(change)
    return await declarations(request)


@described("Play the declarations as a shared turn.", takes=DeclarationsToPlay, gives=LineAnswer, errors=[409])
async def play_declarations(request: Request) -> Response:
    """Any that cannot be played is left out, and the `notice` says whose it was and why."""
    (open_crawl, screen), asked = seated(request), await message_of(request, DeclarationsToPlay)
    said = await open_crawl.play_declarations(screen, asked.token, asked.character)
    return json(answer_to_line(request, open_crawl, said))


@described("Drop a declaration.", takes=DeclarationToDrop, gives=list[ListedDeclaration])
async def drop_declaration(request: Request) -> Response:
    (open_crawl, _), asked = seated(request), await message_of(request, DeclarationToDrop)

    def drop(game: Game, seating: Seating) -> None:
        seating.keep(replace(seating.seat_of(game, character_named(game, asked.character)), declaration=None))

    await open_crawl.with_seats(drop)
    return await declarations(request)


SEATED = [Route("/api/declarations", declarations), Route("/api/declarations", declare, methods=["POST"])]
REFEREES = [
    Route("/api/declarations", declarations),
    Route("/api/declarations/play", play_declarations, methods=["POST"]),
    Route("/api/declarations/drop", drop_declaration, methods=["POST"]),
]
