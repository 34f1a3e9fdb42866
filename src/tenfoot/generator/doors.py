"""Decides what fills each doorway of a new map."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.themes import StrongDoor, common, worded
from tenfoot.generator.wings import Wing, doors_from_start, ways_from, wings_of
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Passage

Fitting = Callable[[Passage], Passage]

_CLEAR_OF_LOCKS = 2
"""No room so few doors from the start is locked or stuck, so that a party always has somewhere to begin."""


def hang_doors(dungeon: Dungeon, spare: Sequence[Passage], seed: int) -> Dungeon:
    """The dungeon with its doorways filled.

    Only a spare doorway is barred, and only that or a dead end's is secret or needs a tool, so nobody is ever shut out.
    """
    ways, far, loops = ways_from(dungeon), doors_from_start(dungeon), frozenset(spare)
    hung = {}
    for wing in wings_of(dungeon, seed):
        joiner = _Joiner(wing.dice(seed, "doors"), wing, far)
        here = {room.id for room in wing.rooms}
        for way in (way for way in dungeon.passages if way.start in here):
            inner = max(way.start, way.end, key=lambda room: far.get(room, 0))
            if way.end == OUTSIDE:
                fitting: Fitting = joiner.way_in
            elif way.kind == "stairs":
                fitting = joiner.stairs
            elif way in loops:
                fitting = joiner.in_loops.deal()
            elif far[inner] <= _CLEAR_OF_LOCKS:
                fitting = joiner.in_the_open.deal()
            elif len(ways[inner]) > 1:
                fitting = joiner.further_in.deal()
            else:
                fitting = joiner.locked if inner == wing.heart else joiner.at_dead_ends.deal()
            hung[way] = fitting(way)
    return replace(dungeon, passages=tuple(hung[way] for way in dungeon.passages))


def _built_as(way: Passage, door: StrongDoor) -> Passage:
    return replace(way, material=door.material, text=door.text, thick=door.thick, tool=door.tool)


class _Joiner:
    """Deals fittings from small decks, so that even a small dungeon has some of each."""

    def __init__(self, dice: GeneratorDice, wing: Wing, far: dict[str, int]) -> None:
        self._dice, self._wing, self._far = dice, wing, far
        tables = common()
        self._looks = Deck(dice, wing.theme.doors + tables.doors)
        self._emblems = Deck(dice, tables.emblems)
        self._traps = Deck(dice, tables.door_traps)
        self._strong, self._sealed = Deck(dice, tables.strong_doors), Deck(dice, tables.sealed_doors)
        usual: list[Fitting] = [*[self.plain] * 4, self.strong, self.archway, self.archway, self.opening, self.opening]
        self.in_the_open: Deck[Fitting] = Deck(dice, usual)
        self.further_in: Deck[Fitting] = Deck(dice, [*usual, self.stuck, self.locked, self.trapped])
        self.at_dead_ends: Deck[Fitting] = Deck(dice, [*usual[2:6], self.stuck, self.sealed, self.locked, self.secret])
        self.in_loops: Deck[Fitting] = Deck(
            dice, [self.plain, self.secret, self.barred], [self.archway, self.secret, self.portcullis, self.sealed]
        )

    def way_in(self, way: Passage) -> Passage:
        return replace(way, kind="archway", text=self._dice.pick(self._wing.theme.ways_in))

    def stairs(self, way: Passage) -> Passage:
        return replace(way, text=self._dice.pick(common().stairs), feet=10 * self._dice.between(7, 10))

    def opening(self, way: Passage) -> Passage:
        return replace(way, kind="opening")

    def archway(self, way: Passage) -> Passage:
        return replace(way, kind="archway")

    def plain(self, way: Passage) -> Passage:
        return replace(way, text=worded(self._dice, self._looks.deal()))

    def stuck(self, way: Passage) -> Passage:
        return replace(way, stuck=True, text=self._dice.pick(common().stuck))

    def strong(self, way: Passage) -> Passage:
        return _built_as(way, self._strong.deal())

    def sealed(self, way: Passage) -> Passage:
        """A strong door that is stuck fast, and gives only to a tool."""
        return replace(_built_as(way, self._sealed.deal()), stuck=True)

    def trapped(self, way: Passage) -> Passage:
        return replace(self.plain(way), trap=self._traps.deal())

    def secret(self, way: Passage) -> Passage:
        return replace(way, secret=True, draught=self._dice.in_six(3))

    def locked(self, way: Passage) -> Passage:
        metal, emblem = self._dice.pick(common().metals), self._emblems.deal()
        way = self.strong(way) if self._dice.in_six(3) else way
        return replace(
            way,
            stuck=False,
            locked=True,
            key=f"{metal} {emblem}",
            maker=self._dice.between(6, 9),
            text=f"{way.text} Its lock is {metal}, in the shape of a {emblem}.".lstrip(),
            wear=self._dice.pick(common().wear),
        )

    def barred(self, way: Passage) -> Passage:
        """A barred door. It lifts from the side that is further in, to make a short cut home."""
        inner = max(way.start, way.end, key=self._far.__getitem__)
        return replace(way, barred=inner, stuck=False, text=self._dice.pick(common().barred))

    def portcullis(self, way: Passage) -> Passage:
        return replace(self.barred(way), kind="portcullis", text=self._dice.pick(common().portcullises))
