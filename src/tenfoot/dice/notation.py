"""Dice as the games write them: d6, 2D6+1, 2d6x10, d66, d%, 4d6kh3, 4d6dl1, 1d6!, 1d6/2, (1d4+1)x10 and 2-in-6."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused

MAX_LENGTH = 100
MAX_DICE = 100
MAX_SIDES = 1000
LARGEST_DIE = 10_000
"""The one die with more sides than that, which long tables use."""
MAX_NUMBER = 1_000_000
MAX_EXPLOSIONS = 20
_HANDFUL = 10
# Past this many combinations, a total given by hand is checked against the bounds alone.
_MAX_COMBINATIONS = 200_000

_CHANCE = re.compile(r"([0-9]+)-?in-?([0-9]+)")
_POOL = re.compile(r"([0-9]*)d([0-9]+|%)(!?)(?:(k[hl]?|d[hl]|d(?=[0-9])|-[hl])([0-9]*))?")
_NUMBER = re.compile("[0-9]+")
_SIGNS = str.maketrans("−–—×*÷", "---xx/")
"""Other ways to write a sign."""
# With no number before it, a letter is a die only where it is unlikely to be the key of a room or a table, like T4.
_OTHER_DIE = re.compile(
    r"(?<!\w)(?:([0-9]{1,3})[wWkKtTкКдД](?=[0-9%])|[wWkкКдД](?=(?:[3468]|1[02]|20|66|100)(?![0-9])|%))"
)
_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))

Face = Callable[[int], int]
"""Rolls one die with the given number of sides."""


class Term(Struct, frozen=True):
    """Some dice of one size, such as the 4d6kh3 of 4d6kh3+1."""

    number: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False
    times: int = 1

    def roll(self, face: Face) -> tuple[list[int], int]:
        if self.explodes or self.sides == 66:
            faces = [self._one(face) for _ in range(self.number)]
        else:
            faces = list(map(face, [self.sides] * self.number))
        kept = faces if self.keep == self.number else sorted(faces, reverse=self.highest)[: self.keep]
        return faces, sum(kept) * self.times

    def bounds(self) -> tuple[int, int]:
        low, high = sorted(pick(self.faces()) * self.keep * self.times for pick in (min, max))
        return low, high

    def addends(self) -> list[Collection[int]]:
        """What each of the numbers that it adds to the total can be."""
        return [[face * self.times for face in self.faces()]] * self.keep

    def faces(self) -> Collection[int]:
        """What one of these dice can show."""
        if self.sides == 66:
            return _D66
        if not self.explodes:
            return range(1, self.sides + 1)
        top = self.sides * (MAX_EXPLOSIONS + 1)
        return [value for value in range(1, top + 1) if value % self.sides or value == top]

    def _one(self, face: Face) -> int:
        if self.sides == 66:
            return 10 * face(6) + face(6)
        total = last = face(self.sides)
        for _ in range(MAX_EXPLOSIONS):
            if last < self.sides:
                break
            last = face(self.sides)
            total += last
        return total


class Bracket(Struct, frozen=True):
    """A roll that is divided or multiplied as a whole, as in 1d6/2 and (1d4+1)x10."""

    dice: "Dice"
    divisor: int = 1
    times: int = 1

    @property
    def number(self) -> int:
        return sum(term.number for term in self.dice.terms)

    def value(self, total: int) -> int:
        """A division rounds up, so that 1d6/2 is the d3 that books mean by it."""
        return -(-total // self.divisor) * self.times

    def roll(self, face: Face) -> tuple[list[int], int]:
        faces, total = self.dice.roll(face)
        return list(faces), self.value(total)

    def bounds(self) -> tuple[int, int]:
        low, high = sorted(map(self.value, self.dice.bounds()))
        return low, high

    def addends(self) -> list[Collection[int]]:
        totals = self.dice.totals()
        if isinstance(totals, range) and len(totals) > _MAX_COMBINATIONS:
            low, high = self.bounds()
            return [range(low, high + 1)]
        return [set(map(self.value, totals))]


class Dice(Struct, frozen=True, dict=True):
    text: str
    terms: tuple[Term | Bracket, ...]
    bonus: int = 0
    succeeds_on: int | None = None
    """For a chance such as 2-in-6, the highest roll that succeeds."""
    one_die: int = 0
    """Its sides, if this is a single plain die."""
    handful: Term | None = None
    """Its only term, if that is a few dice that are simply added up."""

    def roll(self, face: Face) -> tuple[tuple[int, ...], int]:
        """The faces shown, and the total."""
        shown: list[int] = []
        total = self.bonus
        for term in self.terms:
            faces, value = term.roll(face)
            shown += faces
            total += value
        return tuple(shown), total

    def bounds(self) -> tuple[int, int]:
        return self._bounds

    @cached_property
    def _bounds(self) -> tuple[int, int]:
        ends = [term.bounds() for term in self.terms]
        return self.bonus + sum(low for low, _ in ends), self.bonus + sum(high for _, high in ends)

    def totals(self) -> Collection[int]:
        """Every total that can come up. For a very large pool, all that lie within its bounds."""
        totals = {self.bonus}
        for term in self.terms:
            for values in term.addends():
                if len(totals) * len(values) > _MAX_COMBINATIONS:
                    low, high = self.bounds()
                    return range(low, high + 1)
                totals = {total + value for total in totals for value in values}
        return totals


def with_d_for_dice(text: str) -> str:
    """The text with a d for each letter that other languages use, as in 1W6, 2k6, 1T6 and 1к6. Its length is kept."""
    return _OTHER_DIE.sub(r"\1d", text)


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read dice notation, or refuse it with the reason."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"Dice are written in at most {MAX_LENGTH} characters.", code="out_of_range")
    plain = re.sub(r"\s*([^\s0-9])\s*", r"\1", text.strip().lower().translate(_SIGNS))
    plain = with_d_for_dice(plain.replace("w", "d"))
    plain = re.sub(r"(?<=x)[0-9]{1,3}(?:,[0-9]{3})+", lambda factor: factor[0].replace(",", ""), plain)
    if chance := _CHANCE.fullmatch(plain):
        top, sides = int(chance[1]), int(chance[2])
        if top > sides or sides == 66:
            raise Refused(f'"{text}" is not a chance. Write it like 2-in-6.', code="bad_dice")
        return Dice(f"{top}-in-{sides}", (_checked(Term(1, sides, 1)),), succeeds_on=top)
    dice = _Reader(text, plain).whole()
    if sum(term.number for term in dice.terms) > MAX_DICE:
        raise Refused(f"A roll can have at most {MAX_DICE} dice.", code="out_of_range")
    handful = _handful(dice.terms)
    single = handful.sides if handful and re.fullmatch("1?d[0-9]+", plain) else 0
    return replace(dice, text=plain, one_die=single, handful=handful)


class _Reader:
    """Reads sums of products, from left to right. The parts that it gives have no text."""

    def __init__(self, typed: str, plain: str) -> None:
        self._typed, self._left = typed, plain

    def whole(self) -> Dice:
        dice = self._sum()
        if self._left:
            self._refuse()
        return dice

    def _sum(self) -> Dice:
        terms: list[Term | Bracket] = []
        bonus, sign = 0, self._sign("+-") or "+"
        while sign:
            part = self._product()
            part = _times(part, -1) if sign == "-" else part
            terms += part.terms
            bonus += part.bonus
            sign = self._sign("+-")
        return Dice("", tuple(terms), bonus)

    def _product(self) -> Dice:
        dice = self._factor()
        while sign := self._sign("x/"):
            other = self._factor()
            if other.terms and (dice.terms or sign == "/"):
                raise Refused(
                    f'"{self._typed}" multiplies or divides by dice. Use a number, or make two rolls.', code="bad_dice"
                )
            if sign == "/":
                dice = _divided(dice, other.bonus)
            else:
                dice = _times(other, dice.bonus) if other.terms else _times(dice, other.bonus)
        return dice

    def _factor(self) -> Dice:
        if self._sign("("):
            inner = self._sum()
            return inner if self._sign(")") else self._refuse()
        if pool := self._take(_POOL):
            return Dice("", (_term(*pool.groups("")),))
        number = self._take(_NUMBER) or self._refuse()
        return Dice("", (), _in_range(int(number[0])))

    def _sign(self, among: str) -> str:
        """Take the next character if it is one of these."""
        if not self._left.startswith(tuple(among)):
            return ""
        sign, self._left = self._left[0], self._left[1:]
        return sign

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._left):
            self._left = self._left[found.end() :]
        return found

    def _refuse(self) -> NoReturn:
        raise Refused(
            f'"{self._typed}" is not dice. Write them like d6, 2d6+1, 2d6x10, d66, 4d6kh3 or 2-in-6.', code="bad_dice"
        )


def _term(number: str, size: str, explodes: str, choice: str, chosen: str) -> Term:
    """`choice` keeps (k, kh, kl) or drops (d, dl, dh, -l, -h) as many dice as `chosen` says, or else one."""
    rolled, sides = int(number or 1), 100 if size in ("%", "00") else int(size)
    if not choice:
        return _checked(Term(rolled, sides, rolled, explodes=bool(explodes)))
    if choice.startswith("k"):
        return _checked(Term(rolled, sides, int(chosen or 1), choice != "kl", bool(explodes)))
    if int(chosen or 1) >= rolled > 0:
        raise Refused("That drops every die. Drop fewer, or roll more.", code="bad_dice")
    return _checked(Term(rolled, sides, rolled - int(chosen or 1), not choice.endswith("h"), bool(explodes)))


def _times(dice: Dice, factor: int) -> Dice:
    if not dice.terms:
        return Dice("", (), _in_range(dice.bonus * factor, MAX_NUMBER**2))
    term = Bracket(dice) if dice.bonus or dice.terms[1:] else dice.terms[0]
    term = replace(term, times=term.times * factor)
    _in_range(_scale(term))
    return Dice("", (term,))


def _scale(term: Term | Bracket) -> int:
    """The most that any of its dice is multiplied by."""
    return abs(term.times) * (max(map(_scale, term.dice.terms)) if isinstance(term, Bracket) else 1)


def _divided(dice: Dice, divisor: int) -> Dice:
    if divisor < 1:
        raise Refused("Divide a roll by 1 or more.", code="bad_dice")
    bracket = Bracket(dice, divisor)
    return Dice("", (bracket,)) if dice.terms else Dice("", (), bracket.value(dice.bonus))


def _in_range(number: int, most: int = MAX_NUMBER) -> int:
    if abs(number) > most:
        raise Refused(f"A number in a roll can be at most {MAX_NUMBER:,}.", code="out_of_range")
    return number


def _handful(terms: Sequence[Term | Bracket]) -> Term | None:
    term = terms[0] if len(terms) == 1 else None
    if not isinstance(term, Term) or term.explodes or term.sides == 66 or term.keep != term.number:
        return None
    return term if term.number <= _HANDFUL and term.sides <= MAX_SIDES else None


def one_of(among: int) -> str:
    """Dice that give each number from 1 up to this equally. A d66 will not do, since it is two dice."""
    return "d11x6-d6+1" if among == 66 else f"d{among}"


def _checked(term: Term) -> Term:
    if not 1 <= term.sides <= MAX_SIDES and (term.sides, term.number, term.explodes) != (LARGEST_DIE, 1, False):
        raise Refused(f"A die has from 1 to {MAX_SIDES:,} sides, or is a single d{LARGEST_DIE}.", code="bad_dice")
    if term.number < 1:
        raise Refused("Roll at least one die.", code="bad_dice")
    if not 1 <= term.keep <= term.number:
        raise Refused(f"Keep from 1 to {term.number} of those dice.", code="bad_dice")
    if term.explodes and term.sides in (1, 66):
        raise Refused(f"A d{term.sides} cannot explode. Leave out the !.", code="bad_dice")
    return term
