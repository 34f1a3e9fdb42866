"""What the party has earned since it last went in."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace


class Rise(Struct, frozen=True):
    """A figure that a new level changed, or a skill that a tick raised."""

    figure: str
    was: int
    now: int


class Earned(Struct, frozen=True, omit_defaults=True):
    """One character's part."""

    id: int
    xp: int = 0
    capped: bool = False
    """Whether they were stopped one short of a further level."""
    rises: tuple[Rise, ...] = ()


class Earnings(Struct, frozen=True, omit_defaults=True):
    """It is replaced and never changed, so copies of the state can share it."""

    defeated: int = 0
    """The experience for monsters that is still to be awarded. Only the referee knows it."""
    for_treasure: int = 0
    for_monsters: int = 0
    each: tuple[Earned, ...] = ()

    def of(self, character: int) -> Earned:
        return next((earned for earned in self.each if earned.id == character), Earned(character))

    def with_more(self, character: int, *, xp: int = 0, capped: bool = False, rises: Iterable[Rise] = ()) -> "Earnings":
        """Two rises of one figure become one."""
        had = self.of(character)
        by_figure = {rise.figure: rise for rise in had.rises}
        for rise in rises:
            by_figure[rise.figure] = replace(by_figure.get(rise.figure, rise), now=rise.now)
        has = Earned(character, had.xp + xp, had.capped or capped, tuple(by_figure.values()))
        return replace(self, each=(*(earned for earned in self.each if earned.id != character), has))
