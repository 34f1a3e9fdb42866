"""The styles of play. Each is a few figures for the one delver, and says in words what they come to."""

from collections.abc import Iterator

from msgspec import Struct

from tenfoot.words import count, require

EVERY_STYLE = (
    "It knows the rules, sees only what players see, and sets out with the gear on its sheets.",
    "Between expeditions it rests until it is healed and replaces what it used. It does not replace its dead.",
    "If only monsters stood in its way, it comes back to fight them at any odds, and still flees when it is hurt.",
    "It keeps one light burning, lights the next as that one fails, and takes all that it can carry.",
    "It takes the nearest untried exit, and does not guess from its map where an exit leads.",
    "It examines every tell, searches a wall from which a draught comes, and tries twice to disarm a trapped thing.",
    "It examines and uses each lever, or other feature that it can see, once. When a timer begins, that comes first.",
    "After a slide it tries each way up that it passes, until it knows a way home.",
    "With no hint, it searches the floor and a wall that has no exit.",
    "It picks a lock or looks for the key before it uses force, and nobody forces a door that could kill them.",
    "It cannot tell a monster's strength, only how many there are. It flees towards home.",
    "A cleric turns any undead that are in the way, if the rules describe them and give some hope of it.",
    "It waits up to 8 turns for someone who is paralysed, and then carries them home.",
    "It tends the dying, and heals the badly hurt by spell, meal or rest as the rules allow. It casts no other spell.",
    "It takes a long rest only if it has the food, the light and the time.",
    "It says yes to every question, and so always tests its Luck.",
    "Of a rule's several ways it takes the least harmful, and rests if it is hurt. Of a dungeon's it takes any.",
)


class Style(Struct, frozen=True, kw_only=True):
    name: str
    room_turns: int
    """Turns spent searching each room."""
    corridor_turns: int
    wary: bool
    """Whether it listens at doors, checks things for traps, hides from what is coming, and leaves a live trap be."""
    careless: bool
    """Whether it moves at the careless pace, and rests only once it is tired."""
    bashes: bool
    talks: int
    """Tries at talking before it fights or flees."""
    odds: float
    """The most foes that it will fight for each of its own."""
    retreat: float
    """It flees and goes home when anyone has less than this share of their health."""
    losses: int
    """It does so too when this many are dead or down."""
    reserve: float
    """Turns of light that it keeps for each room on the way home."""
    most_turns: int
    has_player: bool = False
    """Whether a program's own player has the first say."""

    def assumptions(self) -> Iterator[str]:
        if self.has_player:
            yield "A program makes its moves. The rest of this is how it plays where the program leaves it to."
        searched = {"room": self.room_turns, "corridor": self.corridor_turns}
        for place, turns in searched.items():
            if turns:
                yield f"Everyone searches each {place} for {count(turns, 'turn')}."
        if not any(searched.values()):
            yield "It makes no search without a hint."
        yield f"It searches each feature {'once' if self.room_turns else 'only when a timer begins or it is shut in'}."
        if self.wary:
            yield "It listens at doors, checks things for traps, and hides from what is coming."
            yield "Where a pace finds traps, it moves at that one."
        yield f"It {'leaves alone' if self.wary else 'risks'} a trapped thing that it cannot disarm."
        when = "only once it is tired" if self.careless else "a turn before it must" if self.wary else "when it must"
        yield f"It {'moves at the careless pace, and ' if self.careless else ''}rests {when}."
        yield f"It {'breaks down' if self.bashes else 'gives up on'} a door that will open no other way."
        yield f"It gives talk {count(self.talks, 'try')}, and fights at odds of up to {self.odds:g} to 1."
        yield (
            f"It flees and goes home when anyone is below {self.retreat:.0%} of their health, "
            f"or with {self.losses} dead or down."
        )
        reserve = (
            f"has only {self.reserve:g} turn of light for each room of the way" if self.reserve else "has no light"
        )
        yield f"It goes home after {self.most_turns} turns, or when it {reserve}."


# fmt: off
STYLES = {style.name: style for style in (
    Style(name="careful", room_turns=1, corridor_turns=0, wary=True, careless=False, bashes=True,
          talks=2, odds=1, retreat=0.4, losses=1, reserve=1, most_turns=96),
    Style(name="hasty", room_turns=0, corridor_turns=0, wary=False, careless=True, bashes=False,
          talks=1, odds=1, retreat=0.3, losses=1, reserve=0.5, most_turns=48),
    Style(name="greedy", room_turns=3, corridor_turns=1, wary=False, careless=False, bashes=True,
          talks=1, odds=2.5, retreat=0.2, losses=2, reserve=0, most_turns=144),
)}
# fmt: on


def style_named(typed: str) -> Style:
    return require(typed, STYLES, "style")
