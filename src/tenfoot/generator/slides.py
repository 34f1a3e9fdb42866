"""Now and then makes a loop of a new map go one way only."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.generator.themes import common
from tenfoot.generator.wings import ways_from, wings_of
from tenfoot.model.dungeon import Dungeon, Passage

_SLIDES_IN_SIX = 3
"""The chance that a wing has one, where it has a place for one."""


def with_slides(dungeon: Dungeon, spare: Sequence[Passage], seed: int) -> Dungeon:
    """A slide takes a spare doorway, and lands where the party can walk home with no key, tool or search."""
    loops = {way.at for way in spare}
    landings = _easily_reached(replace(dungeon, passages=tuple(way for way in dungeon.passages if way.at not in loops)))
    easy = [way for way in dungeon.passages if way.at in loops and _is_easy(way) and not way.trap]
    slides = {}
    for wing in wings_of(dungeon, seed):
        dice, here = wing.dice(seed, "slides"), {room.id for room in wing.rooms}
        either_way = [*easy, *(_reversed(way) for way in easy if way.kind != "stairs")]
        places = [way for way in either_way if way.start in here and way.end in landings]
        if places and dice.in_six(_SLIDES_IN_SIX):
            way = dice.pick(places)
            if way.kind == "stairs":
                slides[way.at] = replace(way, one_way=True, text=dice.pick(common().sliding_stairs))
            else:
                slides[way.at] = replace(way, one_way=True, text=dice.pick(common().slides), kind="opening")
    return replace(dungeon, passages=tuple(slides.get(way.at, way) for way in dungeon.passages))


def _is_easy(way: Passage) -> bool:
    return not (way.secret or way.locked or way.barred or way.tool)


def _easily_reached(dungeon: Dungeon) -> set[str]:
    ways, reached, queue = ways_from(dungeon), {dungeon.start}, [dungeon.start]
    for here in queue:
        for way in filter(_is_easy, ways[here]):
            if (there := way.beyond(here)) not in reached:
                reached.add(there)
                queue.append(there)
    return reached


def _reversed(way: Passage) -> Passage:
    return replace(way, start=way.end, end=way.start, side=way.side_from(way.end))
