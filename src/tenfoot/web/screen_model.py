"""All that one screen shows, gathered for its audience. Nothing else reaches a template."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from hashlib import blake2b
from itertools import takewhile
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tenfoot import maps
from tenfoot.crawl import viewer_of
from tenfoot.dice.notation import parse
from tenfoot.engine.game import Game
from tenfoot.engine.odds.setup import GameCopy
from tenfoot.errors import Refused
from tenfoot.model.atlas import shown_number
from tenfoot.model.measuring import middle_of
from tenfoot.model.orders import EndSession, Search, SetLevel, Talk, Wait
from tenfoot.model.standing import file_ids, standing_dungeon
from tenfoot.model.viewer import Viewer
from tenfoot.rulesets.describe import rule_texts
from tenfoot.views.advancement import LevelsView, TicksRow, levels_of, ticks_of
from tenfoot.views.book import linker_of
from tenfoot.views.declarations import declarable
from tenfoot.views.entries import Entry, Role
from tenfoot.views.offers import Offer, for_actor, offers_of, remedies_after, remedies_of
from tenfoot.views.offers.dry_run import would_begin
from tenfoot.views.recap.due import recap_key
from tenfoot.views.room_links import RoomLinker, Run
from tenfoot.views.story import Beat, story_of
from tenfoot.views.town import TownView, town_of
from tenfoot.views.upcoming import Due, upcoming
from tenfoot.views.view import ExitView, View
from tenfoot.views.view_building import character_view, view_of
from tenfoot.web.downloads_offered import downloads_offered
from tenfoot.web.house_rules.page import RulesPage, crawl_rules_page
from tenfoot.web.seats.model import SeatsModel
from tenfoot.web.seats.seating import Seating

STORY_ENTRIES = 120
EARLIER_ENTRIES = 500
"""How many more each tap on Earlier shows."""
MOST_EARLIER = 20
"""How many such taps a player has. All that they show is drawn and sent again with every line."""
_MOST_FACES = 12
_COMPASS = {side: place for place, side in enumerate(
    ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "up", "down")
)}  # fmt: skip

Seat = Literal["referee", "solo", "players", "character", "rules"]


class Screen(NamedTuple):
    seat: Seat
    level: int | None = None
    """The level that its map shows, if not the party's."""
    earlier: int = 0
    """How often it has asked for more of the story."""
    who: str = ""
    """The character chosen to act next."""
    key: str = ""
    """At one character's seat, the key that says whose it is."""

    @property
    def by_players_link(self) -> bool:
        return self.seat in ("players", "character")

    @property
    def role(self) -> Role:
        return "referee" if self.seat in ("referee", "rules") else "player"

    @property
    def viewer(self) -> Viewer:
        """It takes no account of seats, and so is told no private words. A `ScreenModel`'s viewer does."""
        return viewer_of(self.role)


class ScreenModel:
    """All that one screen shows. Make it and use it while the game is locked."""

    def __init__(
        self, game: Game, screen: Screen, now: datetime, seating: Seating | None = None, viewer: Viewer | None = None
    ) -> None:
        """Give the `viewer` where there is no seating to find it from."""
        self._game = game
        self._screen = screen
        self._now = now
        self._seating = seating
        self.viewer = viewer or _viewer_at(screen, game, seating)
        self._situation = game.situation(self.viewer)
        self._linkers: dict[str, RoomLinker] = {}
        self.referee = self.viewer.referee
        self.in_control = not screen.by_players_link
        self.keeps_sheets = self.in_control and self._situation.keeps_sheets
        self.mapped = self.in_control and bool(game.atlas.rooms)
        self.turns_here = game.state.turns_here
        self.partial = self.referee and game.atlas.dungeon.partial
        self.keyed = self.referee and game.state.site.room in game.atlas.rooms
        """Whether there is a key to read for the party's room."""
        self.health = game.rules.sheet.health
        self.coin = game.rules.town.coin
        self.together = game.rules.turn.together
        self.light_tracked = game.rules.light.tracked
        self.light_shown = game.rules.light.shown
        self.wants_session_end = self.in_control and bool(game.rules.session.escape_table)
        self.searches_stretches = game.rules.search.of_walls()[1]
        self.ranks_skills = game.rules.sheet.has_skills
        self.usual_difficulty = game.rules.sheet.usual_difficulty()
        self.callings = game.rules.sheet.callings()
        self.stock_traps = list(game.rules.traps.stock)
        self.door_materials = list(game.rules.doors.bash)

    @cached_property
    def view(self) -> View:
        return view_of(self._situation, self._now)

    @cached_property
    def seats(self) -> SeatsModel:
        return SeatsModel(self._game, self._seating, self.viewer)

    @cached_property
    def token(self) -> str:
        """Changes when the screen's audience could know that something has. The revision would tell players more."""
        if (revision := self._situation.knowledge.secret(self._game.journal.revision)) is not None:
            return str(revision)
        told = [(entry.type, entry.details) for beat in self._latest for entry in beat.entries]
        return blake2b(msgspec.json.encode([self.view.turn, self.view.asking, told]), digest_size=8).hexdigest()

    def game_copy(self) -> GameCopy:
        """For odds, which are worked out once the game has been let go."""
        return GameCopy.of(self._game)

    @cached_property
    def _latest(self) -> list[Beat]:
        return story_of(self._game.journal, self.viewer, most=STORY_ENTRIES)

    @cached_property
    def story(self) -> list[Beat]:
        return story_of(self._game.journal, self.viewer, most=self._reach) if self._screen.earlier else self._latest

    @property
    def _reach(self) -> int:
        return STORY_ENTRIES + self._screen.earlier * EARLIER_ENTRIES

    @property
    def making_party(self) -> bool:
        """Whether a solo player began with nobody, and has yet to set off."""
        now, state = self._situation, self._game.state
        at_the_start = now.exploring and not state.turn and len(state.site.visited) == 1
        return self.in_control and now.solo and state.party.began_unnamed and at_the_start

    @property
    def has_earlier(self) -> bool:
        may_ask = self.in_control or self._screen.earlier < MOST_EARLIER
        return may_ask and sum(len(beat.entries) for beat in self.story) == self._reach

    def runs_of(self, entry: Entry, beat: Beat) -> tuple[Run, ...]:
        """A room's note has links to the rooms that it names. No other entry has any."""
        if not (self.referee and entry.details.get("code") == "room_noted") or self._is_of_another_site(beat):
            return ()
        before = takewhile(lambda one: one is not entry, beat.entries)
        *_, room = ["", *(one.details["room"] for one in before if one.type == "entered")]
        series = self._game.atlas.room(self._game.state, room).series
        if series not in self._linkers:
            self._linkers[series] = linker_of(self._situation, series)
        return self._linkers[series].runs(entry.details["words"], room)

    def _is_of_another_site(self, beat: Beat) -> bool:
        later = takewhile(lambda one: one is not beat, reversed(self.story))
        return any(entry.type == "site_reached" for one in later for entry in one.entries)

    @property
    def deaths(self) -> list[Entry]:
        """Those of the latest beat."""
        return [death for beat in self.story[-1:] for death in beat.deaths]

    @cached_property
    def offers(self) -> list[Offer]:
        """With the figures of whoever is chosen. The page adds that name to an order as it sends it."""
        if self.viewer.character is not None:
            return (offers_of if self.view.asking or self.town else declarable)(self._situation, self.view)
        offers, who = offers_of(self._situation, self.view) if self.in_control else [], self._screen.who
        return [replace(for_actor(self._situation, one, who), order=one.order) for one in offers] if who else offers

    @property
    def remedies(self) -> list[Offer]:
        """What the latest beat suggests."""
        entries = (entry for beat in self.story[-1:] for entry in beat.entries if self.in_control)
        return list(dict.fromkeys(offer for entry in entries for offer in remedies_after(self._situation, entry)))

    def remedies_for(self, refusal: Refused) -> tuple[Offer, ...]:
        return remedies_of(self._situation, refusal) if self.in_control else ()

    @cached_property
    def town(self) -> TownView | None:
        return town_of(self._situation)

    @cached_property
    def levels(self) -> LevelsView | None:
        return levels_of(self._situation)

    @cached_property
    def ticks(self) -> list[TicksRow]:
        return ticks_of(self._situation)

    @cached_property
    def due(self) -> list[Due]:
        return upcoming(self._situation, self.view)

    @cached_property
    def drawing(self) -> maps.Drawing:
        return maps.draw(self._game, self.viewer, level=self._screen.level)

    @property
    def unplaced(self) -> str:
        """What the editor calls the party's room, if that has no place on a picture."""
        state, atlas = self._game.state, self._game.atlas
        if not self.referee or state.party.outside or middle_of(atlas.room(state, state.site.room)):
            return ""
        return file_ids(state, standing_dungeon(atlas, state))[state.site.room]

    @cached_property
    def rule_texts(self) -> Mapping[str, str]:
        texts: dict[str, str] = {}
        for section in rule_texts(self._game.rules).values():
            texts |= {rule: f"{texts.get(rule, '')} {text}".strip() for rule, text in section.items()}
        return texts

    @cached_property
    def shared_penalties(self) -> list[str]:
        """Those that weigh on everyone alive, which are shown once."""
        first, *others = [
            character_view(self._situation, one).penalties for one in self._game.state.party.living()
        ] or [[]]
        return [penalty for penalty in first if all(penalty in theirs for theirs in others)]

    @cached_property
    def downloads(self) -> set[str]:
        return downloads_offered(self._game, self._screen.role)

    @cached_property
    def rules_page(self) -> RulesPage:
        return crawl_rules_page(self._game)

    @property
    def faces(self) -> int:
        """The sides of the die that is asked for, if it is one die with few enough for a button each."""
        asking = self.view.asking
        sides = parse(asking.dice).one_die if asking and asking.dice else 0
        return sides if sides <= _MOST_FACES else 0

    def can_set_level(self, group: int) -> bool:
        return not self.view.asking and would_begin(self._situation, SetLevel(group, 1))

    @property
    def exits(self) -> list[ExitView]:
        """Round the compass from north, with any others last."""
        ways = self.view.place.exits if self.view.place else []
        return sorted(ways, key=lambda way: (_COMPASS.get(way.side, len(_COMPASS)), len(way.name), way.name))

    @property
    def exits_in_view(self) -> list[ExitView]:
        """From a book, those that the party has not been through. The rest are in a menu."""
        return [way for way in self.exits if self.view.charted or self.partial or not (way.to or way.way_out)]

    def number_or_name(self, number: str) -> str:
        """For the referee, a room that its book does not number goes by its name."""
        room = self._game.atlas.rooms.get(number) if self.referee else None
        return (shown_number(number, room.referees_name) or room.referees_name) if room else number

    @property
    def room_called(self) -> str:
        """The referee's title for the party's room, once it has the book's number or name."""
        now = self._situation
        has_one = now.atlas.number(now.state, now.room.id) or now.room.id in now.state.site.called
        return now.atlas.title(now.state, now.room) if self.referee and has_one else ""

    @property
    def has_sheets(self) -> bool:
        return any(map(self._game.rules.sheet.holds, self._game.state.party.living()))

    @property
    def slowed_by_treasure(self) -> bool:
        return not self._game.state.party.outside and self._game.rules.movement.slowed_by_treasure(self._situation)

    @property
    def next_turn(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.order == Wait()), None)

    @property
    def next_step(self) -> Offer | None:
        """Outside, the one button that leads on: the haul first, then the week if it is needed, then the way in."""
        return next((offer for offer in self.offered("town", "outside") if offer.likely), None)

    @property
    def end_session(self) -> Offer:
        plain = Offer("conduct", EndSession(), "End the session")
        return next((offer for offer in self.offers if offer.order == plain.order), plain)

    @cached_property
    def recap_key(self) -> str:
        return recap_key(self._game, self._now)

    @property
    def can_undo(self) -> bool:
        return self._game.journal.head > 0

    @property
    def can_redo(self) -> bool:
        return self._game.journal.head < self._game.journal.tip

    @property
    def can_talk(self) -> bool:
        return any(isinstance(offer.order, Talk) for offer in self.offers)

    @property
    def next_wall(self) -> Offer | None:
        """The search of whichever wall comes next. With a map, the choice of a wall takes its place."""
        return next((offer for offer in self.offers if offer.order == Search("secrets")), None)

    @property
    def sweeps(self) -> list[Offer]:
        return [offer for offer in self.offers if isinstance(offer.order, Search) and offer.order.sweep]

    def offered(self, *groups: str) -> list[Offer]:
        return [offer for offer in self.offers if offer.group in groups]

    def offered_for(self, group: str, subject: str, *, unfound: bool = False) -> list[Offer]:
        """Those that act on one subject. Two things of one name have the same offers, which are given once."""
        fitting = (one for one in self.offers if (one.group, one.subject, one.unfound) == (group, subject, unfound))
        return list(dict.fromkeys(fitting))


def _viewer_at(screen: Screen, game: Game, seating: Seating | None) -> Viewer:
    if seating is None or not screen.by_players_link:
        return screen.viewer
    return seating.with_key(game, screen.key).viewer if screen.seat == "character" else seating.shared_viewer(game)
