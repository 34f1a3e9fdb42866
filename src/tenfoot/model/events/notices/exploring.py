"""Notices about rooms, doors, searches and traps."""

from tenfoot.model.events.base import Notice
from tenfoot.model.party import Who


class RoomUnseen(Notice, frozen=True, tag="room_unseen"):
    """What the party would see, were it not too dark or too quick."""

    words: str
    things: tuple[str, ...]


class RoomNoted(Notice, frozen=True, tag="room_noted"):
    words: str


class RoomNowCalled(Notice, frozen=True, tag="room_now_called"):
    title: str


class HazardMet(Notice, frozen=True, tag="hazard_met"):
    words: str


class Examined(Notice, frozen=True, tag="examined"):
    who: Who
    thing: str
    words: str


class NoWayBack(Notice, frozen=True, tag="no_way_back"):
    pass


class StillThere(Notice, frozen=True, tag="still_there"):
    thing: str


class DoorLookedAt(Notice, frozen=True, tag="door_looked_at"):
    title: str
    words: str
    material: str
    wear: str
    keys: int


class WearIfThere(Notice, frozen=True, tag="wear_if_there"):
    pass


class SpikeLoosened(Notice, frozen=True, tag="spike_loosened"):
    who: Who


class DoorCouldKill(Notice, frozen=True, tag="door_could_kill"):
    who: Who
    damage: str


class HeardIfThere(Notice, frozen=True, tag="heard_if_there"):
    passed: bool
    easy_sounds: bool
    stillness: bool


class DistantSoundIfThere(Notice, frozen=True, tag="distant_sound_if_there"):
    caught: bool


class SoundBlocked(Notice, frozen=True, tag="sound_blocked"):
    pass


class RoomSilent(Notice, frozen=True, tag="room_silent"):
    pass


class Shouted(Notice, frozen=True, tag="shouted"):
    pass


class OccupantsAlerted(Notice, frozen=True, tag="occupants_alerted"):
    kind: str
    room: str


class DraughtOffered(Notice, frozen=True, tag="draught_offered"):
    sense: str
    words: str
    bearing: str


class TooHasty(Notice, frozen=True, tag="too_hasty"):
    futile = True


class TooDark(Notice, frozen=True, tag="too_dark"):
    futile = True


class FoundIfThere(Notice, frozen=True, tag="found_if_there"):
    kinds: tuple[str, ...]


class SearchFailed(Notice, frozen=True, tag="search_failed"):
    pass


class TrapStillSet(Notice, frozen=True, tag="trap_still_set"):
    trap: str


class TellsAreFree(Notice, frozen=True, tag="tells_are_free"):
    pass


class TellIfThere(Notice, frozen=True, tag="tell_if_there"):
    seen: bool


class TellExamined(Notice, frozen=True, tag="tell_examined"):
    pass


class TellPointsTo(Notice, frozen=True, tag="tell_points_to"):
    kind: str
    name: str


class TellOffered(Notice, frozen=True, tag="tell_offered"):
    words: str
    kind: str
    name: str


class SteppedRound(Notice, frozen=True, tag="stepped_round"):
    trap: str


class TrapStayedQuiet(Notice, frozen=True, tag="trap_stayed_quiet"):
    trap: str


class FiresIfThere(Notice, frozen=True, tag="fires_if_there"):
    thing: str
    fires: bool


class RiskedSafely(Notice, frozen=True, tag="risked_safely"):
    who: Who
    trap: str


class EscapedHarm(Notice, frozen=True, tag="escaped_harm"):
    who: Who


class DisarmFailed(Notice, frozen=True, tag="disarm_failed"):
    who: Who
    trap: str


class WalkSkipped(Notice, frozen=True, tag="walk_skipped"):
    pass


class HowToReturn(Notice, frozen=True, tag="how_to_return"):
    pass


class HowToRelight(Notice, frozen=True, tag="how_to_relight"):
    pass


class TrapsFoundIfThere(Notice, frozen=True, tag="traps_found_if_there"):
    pace: str


class TrapsSprungIfThere(Notice, frozen=True, tag="traps_sprung_if_there"):
    pace: str
