"""Where chance comes from. A procedure cannot tell one source from another."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from datetime import datetime
from hashlib import blake2b
from typing import Literal, Protocol

from msgspec import Struct

from tenfoot.dice.notation import MAX_SIDES, Dice
from tenfoot.errors import BadRoll
from tenfoot.words import listing

DiceMode = Literal["engine", "players", "all"]
"""Who rolls: the engine always, players for their own open rolls, or the table for everything."""

Bucketing = Callable[[int], Hashable]
"""Says what a total comes to, such as a pass or a table's row. Exact odds try one total of each bucket."""


class Request(Struct, frozen=True, gc=False):
    """A roll that a procedure wants."""

    dice: Dice
    purpose: str
    key: str
    """The purpose and its subject. Each key has its own sequence of rolls."""
    nth: int
    roller: str = ""
    own: bool = False
    """Whether it is the roller's own roll, made in the open."""
    label: str = ""
    """Tells it from a like roll, as one side's surprise from the other's."""
    bucket: Bucketing | None = None
    """With none, every total is a bucket of its own."""

    character: int | None = None
    """The roller's id."""
    scenery: bool = False
    """Whether its total changes nothing but words until the party next acts."""
    unasked: bool = False
    """Whether the engine rolls it, even at a table that rolls all its own dice."""


class Throw(Struct, frozen=True, gc=False):
    total: int
    faces: tuple[int, ...] = ()
    by: Literal["engine", "hand"] = "engine"


_ONE_FACE = [Throw(face, (face,)) for face in range(1, MAX_SIDES + 1)]


class Question(Struct, frozen=True, omit_defaults=True):
    """Something that only the table can say: yes or no, one of some `ways`, or else what `dice` came to."""

    text: str
    player: str = ""
    """The character whose player is asked. Empty for the referee, whose questions players never see."""
    dice: str = ""
    purpose: str = ""

    character: int | None = None
    """The id of that character."""
    ways: tuple[str, ...] = ()

    @property
    def wanted(self) -> str:
        """What an answer must be."""
        numbered = (f"{number} ({way})" for number, way in enumerate(self.ways, start=1))
        return "the total" if self.dice else listing(numbered, "or") or "yes or no"


class Answer(Struct, frozen=True, omit_defaults=True):
    value: int | None
    """A total, a way's number, 1 for yes, 0 for no, or None to leave a roll to the engine."""
    rolls: dict[str, int] = {}
    """Totals fixed by hand in the call that gave this answer."""
    now: datetime | None = None


class Unanswered(Exception):
    """Stops a line at a question. The line is run again once there is one more answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Source(Protocol):
    def roll(self, request: Request) -> Throw: ...

    def answer(self, question: Question) -> Answer: ...


class Seeded:
    """Each roll is a hash of the seed, the roll's key and how often that key has been rolled.

    With one shared stream, a secret roll would shift every later roll and so show in the players' story.
    """

    def __init__(self, seed: int) -> None:
        self._seed = str(seed)

    def roll(self, request: Request) -> Throw:
        digest = blake2b(f"{self._seed}/{request.key}/{request.nth}".encode()).digest()
        dice = request.dice
        # The first two cases are nearly all rolls. They give what the last would, in a fraction of the time.
        if dice.one_die:
            return _ONE_FACE[int.from_bytes(digest) % dice.one_die]
        if term := dice.handful:
            pool, faces = int.from_bytes(digest), []
            for _ in range(term.number):
                pool, shown = divmod(pool, term.sides)
                faces.append(shown + 1)
            return Throw(sum(faces) * term.times + dice.bonus, tuple(faces))
        return self._any_dice(dice, digest)

    def _any_dice(self, dice: Dice, digest: bytes) -> Throw:
        pool = int.from_bytes(digest)

        def face(sides: int) -> int:
            nonlocal digest, pool
            if pool < 1 << 64:  # Refill early, so that the remainder's bias stays negligible.
                digest = blake2b(digest).digest()
                pool = int.from_bytes(digest)
            pool, shown = divmod(pool, sides)
            return shown + 1

        faces, total = dice.roll(face)
        return Throw(total, faces)

    def answer(self, question: Question) -> Answer:
        raise Unanswered(question)


class AtTheTable:
    """Takes what people rolled and answered, and leaves the other rolls to the seed.

    `fixed` gives a total for every roll of a purpose, or under "attack#2" for just the second.
    """

    def __init__(
        self, seeded: Seeded, mode: DiceMode, fixed: Mapping[str, int], answers: Iterable[Answer] = ()
    ) -> None:
        self._seeded = seeded
        self._mode = mode
        self._fixed = fixed
        self._made: dict[str, int] = {}
        self._answers = iter(answers)

    def roll(self, request: Request) -> Throw:
        dice, purpose = request.dice, request.purpose
        nth = self._made[purpose] = self._made.get(purpose, 0) + 1
        if self._fixed and (total := self._fixed.get(f"{purpose}#{nth}", self._fixed.get(purpose))) is not None:
            return by_hand(dice, purpose, total)
        if (self._mode == "all" and not request.unasked) or (self._mode == "players" and request.own):
            opening = f"{request.roller}: roll" if request.roller else "Roll"
            player = request.roller if request.own else ""
            label = f" ({request.label})" if request.label else ""
            question = Question(
                f"{opening} {dice.text} for {purpose}{label}.",
                player,
                dice.text,
                purpose,
                request.character if request.own else None,
            )
            answer = self.answer(question)
            if (total := answer.rolls.get(f"{purpose}#{nth}", answer.rolls.get(purpose, answer.value))) is not None:
                return by_hand(dice, purpose, total)
        return self._seeded.roll(request)

    def answer(self, question: Question) -> Answer:
        answer = next(self._answers, None)
        if answer is None:
            raise Unanswered(question)
        self._fixed = {**self._fixed, **answer.rolls}
        return answer


def by_hand(dice: Dice, purpose: str, total: int) -> Throw:
    """Accept a total that the dice can make. For 2d6x10, both 70 and the bare 7 will do."""
    totals = dice.totals()
    for meant in (total, total * dice.terms[0].times + dice.bonus if dice.terms[0].times > 1 else total):
        if meant in totals:
            return Throw(meant, by="hand")
    low, high = dice.bounds()
    explodes = low <= total <= high and "!" in dice.text
    why = "Its highest face is rolled again and added." if explodes else f"It runs from {low} to {high}."
    raise BadRoll(f"The {purpose} roll is {dice.text}, which cannot come to {total}. {why}", code="bad_roll")
