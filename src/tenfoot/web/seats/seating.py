"""One crawl's seats. They are kept beside the links, so that no key is in a crawl's file and undo leaves them alone."""

from collections.abc import Iterable
from datetime import datetime
from secrets import compare_digest

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tenfoot.engine.game import Game
from tenfoot.errors import Refused
from tenfoot.model.party import Character
from tenfoot.model.viewer import Viewer
from tenfoot.views.declarations import Declaration
from tenfoot.web.folder import Folder, new_key
from tenfoot.web.seats.stamps import LineStamp, joining_of
from tenfoot.web.shared_file import SharedFile


class NoSuchSeat(Refused):
    """A seat's key that is unknown, or is no longer in use."""

    def __init__(self) -> None:
        super().__init__("This seat has been freed, or is at another crawl. Choose again.", code="not_yours")


class PlayerSeat(Struct, frozen=True, omit_defaults=True):
    character: int
    joined: LineStamp
    """If this line is undone, a newcomer may be given the same id, and must not be given the seat."""
    locked: bool = False
    key: str = ""
    """Empty while it is free."""
    since: datetime | None = None
    """When it was taken. None once the referee has passed on the private words from before."""
    whispers_read: datetime | None = None
    """The time of the last that the player has put away."""
    notes_told: tuple[int, ...] = ()
    """The numbers of the private notes that its player has told the referee, who has yet to dismiss them."""
    declaration: Declaration | None = None
    played: LineStamp | None = None
    """The line that played the declaration. If that is undone, the declaration stands again."""

    @property
    def viewer(self) -> Viewer:
        return Viewer(referee=False, character=self.character, since=self.since)


class Seating:
    """Use it on the crawl's own thread, while the game is locked. Only `knows` may be asked from elsewhere."""

    def __init__(self, folder: Folder, crawl: str) -> None:
        self.changes = 0
        self._folder, self._file = folder, SharedFile(folder.seats_of(crawl), list[PlayerSeat])
        self._seats: dict[int, PlayerSeat] = {}

    def refresh(self) -> None:
        """Catch up with the file, which another server may have changed. Call it before anything but `knows`."""
        if (seats := self._kept()) != self._seats:
            self._seats = seats
            self.changes += 1

    def knows(self, key: str) -> bool:
        return any(_is_key_of(seat, key) for seat in self._kept().values())

    def standing(self, game: Game) -> dict[int, PlayerSeat]:
        """The seats of those who are in the party, by their ids and in marching order."""
        seats = [self._seats[one.id] for one in game.state.party.members if one.id in self._seats]
        joinings = {stamp for stamp in {seat.joined for seat in seats} if stamp.stands(game.journal)}
        return {seat.character: seat for seat in seats if seat.joined in joinings}

    def with_keys(self, game: Game, keys: Iterable[str]) -> list[PlayerSeat]:
        seats = self.standing(game).values()
        return [seat for key in keys for seat in seats if _is_key_of(seat, key)]

    def with_key(self, game: Game, key: str) -> PlayerSeat:
        if not (seats := self.with_keys(game, [key])):
            raise NoSuchSeat
        return seats[0]

    def shared_viewer(self, game: Game) -> Viewer:
        """For the players' link, which answers only for those who have no player of their own."""
        return Viewer(False, seated=frozenset(seat.character for seat in self.standing(game).values() if seat.key))

    def seat_of(self, game: Game, who: Character) -> PlayerSeat:
        return self.standing(game).get(who.id) or PlayerSeat(who.id, joining_of(game.journal, who.id))

    def take(self, game: Game, who: Character, now: datetime) -> str:
        """Gives the seat's new key."""
        seat = self.seat_of(game, who)
        if who.dead:
            raise Refused(f"{who.name} is dead. Choose someone else.", code="cannot_act")
        if seat.key or seat.locked:
            state, mend = ("locked", "unlock") if seat.locked else ("taken", "free")
            raise Refused(f"{who.name}'s seat is {state}. The referee can {mend} it.", code="unavailable")
        self.keep(replace(seat, key=(key := new_key()), since=now))
        return key

    def free(self, seat: PlayerSeat) -> None:
        self.keep(PlayerSeat(seat.character, seat.joined, seat.locked, notes_told=seat.notes_told))

    def keep(self, *changed: PlayerSeat) -> None:
        """They come into use only once they are saved, and never undo what another server has done meanwhile."""
        with self._folder.locked():
            seats = self._kept()
            if any(seats.get(seat.character) != self._seats.get(seat.character) for seat in changed):
                raise Refused("That seat has just been changed somewhere else. Try again.", code="stale")
            seats |= {seat.character: seat for seat in changed}
            self._folder.write(self._file.path, msgspec.json.encode(list(seats.values())))
        self.refresh()

    def _kept(self) -> dict[int, PlayerSeat]:
        """With no file, or one that is spoiled, the players can take their seats again."""
        return {seat.character: seat for seat in self._file.read() or ()}


def character_named(game: Game, name: str) -> Character:
    for one in game.state.party.members:
        if one.name.casefold() == name.casefold():
            return one
    raise Refused("Nobody in the party has that name.", code="unknown_name")


def _is_key_of(seat: PlayerSeat, key: str) -> bool:
    return bool(seat.key) and compare_digest(key.encode(errors="replace"), seat.key.encode())
