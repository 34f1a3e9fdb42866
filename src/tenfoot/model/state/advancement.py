"""What the party has earned since it last went in."""

from msgspec import Struct


class Rise(Struct, frozen=True):
    """A figure that a new level changed, or a skill that a tick raised."""

    figure: str
    was: int
    now: int


class Earnings(Struct, frozen=True, omit_defaults=True):
    """It is replaced and never changed, so copies of the state can share it."""

    defeated: int = 0
    """The experience for monsters that is still to be awarded. Only the referee knows it."""
    for_treasure: int = 0
    for_monsters: int = 0
    gained: dict[int, int] = {}
    """The experience that each has had, by id."""
    capped: tuple[int, ...] = ()
    """Those who were stopped one short of a further level."""
    rises: dict[int, tuple[Rise, ...]] = {}
    """What has changed for each, by id."""
