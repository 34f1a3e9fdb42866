"""What playtests of a dungeon found, as the facts that answer a designer's questions."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from tenfoot.formats.imported import Picture
from tenfoot.playtest.connections import Connections
from tenfoot.playtest.findings import RoomResult, SecretResult
from tenfoot.playtest.report import Report
from tenfoot.playtest.suiting import Verdict

SELDOM = 0.1
"""What fewer than this share of parties find is as good as unfound."""
DEADLY = 0.1
"""A room is deadly if it costs each party that gets there this many deaths."""
_MOST_DEADLY = 3


class Needed(Struct, frozen=True):
    """What the middle party needs, and the range that holds nine in ten."""

    usual: int
    fewest: int
    most: int


class Toll(NamedTuple):
    deaths: float
    harm: float


def toll_of(room: RoomResult) -> Toll:
    """For each party that gets there. Where few do, one unlucky party is not taken to speak for all."""
    reached = max(room.visited, SELDOM)
    return Toll(room.deaths / reached, room.harm / reached)


class DungeonFindings:
    def __init__(
        self,
        playtest: Report,
        party: Verdict,
        levels: list[Verdict],
        connections: Connections,
        evening: int,
        pictures: Sequence[Picture],
        *,
        level_found: bool,
    ) -> None:
        self.playtest, self.party = playtest, party
        """The delves that the figures are from, and how their party fared."""
        self.levels, self.level_found = levels, level_found
        """Each level that was tried, and whether the search among them came to its end."""
        self.connections, self.evening, self.pictures = connections, evening, pictures
        (self.result,) = playtest.results
        self.level = next((verdict.level for verdict in levels if verdict.suits), None)
        """The lowest that it suits."""
        self.evenings, self.torches = self._needed("turns", evening), self._needed("torches_needed", 1)
        self.finished = sum(self.result.endings[name] for name in ("explored", "blocked", "repulsed")) / playtest.runs
        """The share of parties that went on until there was nothing left that they could or dared try."""

    @property
    def deadliest(self) -> list[RoomResult]:
        """Where most of those who come die, and after those where they take most harm."""
        harmful = (room for room in self.result.rooms if room.deaths or room.harm)
        return sorted(harmful, key=toll_of, reverse=True)[:_MOST_DEADLY]

    @property
    def unfound_rooms(self) -> list[RoomResult]:
        return sorted((room for room in self.result.rooms if room.visited < SELDOM), key=lambda room: room.visited)

    @property
    def unfound_secrets(self) -> list[SecretResult]:
        return sorted((one for one in self.result.secrets if one.found < SELDOM), key=lambda one: one.found)

    def _needed(self, metric: str, each: int) -> Needed:
        percentiles = self.result.metrics[metric].percentiles
        least = int(metric == "turns")
        return Needed(*(max(least, ceil(percentiles[percent] / each)) for percent in ("50", "5", "95")))
