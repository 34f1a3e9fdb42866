"""Dice as the games write them: d6, 2D6+1, 2d6x10, d66, d%, 4d6kh3, 1d6! and 2-in-6."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from msgspec import Struct

from tenfoot.errors import Refused

MAX_LENGTH = 100
MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_EXPLOSIONS = 20
_HANDFUL = 10
# Past this many combinations, a total given by hand is checked against the bounds alone.
_MAX_COMBINATIONS = 200_000

_CHANCE = re.compile(r"([0-9]+)-?in-?([0-9]+)")
_TERM = re.compile(r"([+-]?)(?:([0-9]*)d([0-9]+|%)(!?)(?:k([hl]?)([0-9]+))?|([0-9]+))(?:[x×*]([0-9]+))?")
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


class Dice(Struct, frozen=True):
    text: str
    terms: tuple[Term, ...]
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
        low = high = self.bonus
        for term in self.terms:
            ends = [pick(term.faces()) * term.keep * term.times for pick in (min, max)]
            low, high = low + min(ends), high + max(ends)
        return low, high

    def totals(self) -> Collection[int]:
        """Every total that can come up. For a very large pool, all that lie within its bounds."""
        totals = {self.bonus}
        for term in self.terms:
            faces = term.faces()
            for _ in range(term.keep):
                if len(totals) * len(faces) > _MAX_COMBINATIONS:
                    low, high = self.bounds()
                    return range(low, high + 1)
                totals = {total + face * term.times for total in totals for face in faces}
        return totals


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read dice notation, or refuse it with the reason."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"Dice are written in at most {MAX_LENGTH} characters.", code="out_of_range")
    plain = re.sub(r"\s*([^\s0-9])\s*", r"\1", re.sub("[−–—]", "-", text.strip().lower()))
    if chance := _CHANCE.fullmatch(plain):
        top, sides = int(chance[1]), int(chance[2])
        if top > sides or sides == 66:
            raise Refused(f'"{text}" is not a chance. Write it like 2-in-6.', code="bad_dice")
        return Dice(f"{top}-in-{sides}", (_checked(Term(1, sides, 1)),), succeeds_on=top)
    terms: list[Term] = []
    bonus = at = 0
    while at < len(plain) or not plain:
        match = _TERM.match(plain, at)
        if not match or (at and not match[1]):
            raise Refused(
                f'"{text}" is not dice. Write them like d6, 2d6+1, 2d6x10, d66, 4d6kh3 or 2-in-6.', code="bad_dice"
            )
        sign, number, size, explodes, end, keep, constant, factor = match.groups()
        times = int(factor or 1) * (-1 if sign == "-" else 1)
        if max(abs(times), int(constant or 0)) > MAX_NUMBER:
            raise Refused(f"A number in a roll can be at most {MAX_NUMBER:,}.", code="out_of_range")
        if constant:
            bonus += int(constant) * times
        else:
            rolled, sides = int(number or 1), 100 if size in ("%", "00") else int(size)
            terms.append(_checked(Term(rolled, sides, int(keep or rolled), end != "l", bool(explodes), times)))
        at = match.end()
    if sum(term.number for term in terms) > MAX_DICE:
        raise Refused(f"A roll can have at most {MAX_DICE} dice.", code="out_of_range")
    single = terms[0].sides if re.fullmatch("1?d[0-9]+", plain) and terms[0].sides != 66 else 0
    return Dice(plain.replace("×", "x").replace("*", "x"), tuple(terms), bonus, one_die=single, handful=_handful(terms))


def _handful(terms: Sequence[Term]) -> Term | None:
    term = terms[0] if len(terms) == 1 else None
    if term is None or term.explodes or term.sides == 66 or term.keep != term.number:
        return None
    return term if term.number <= _HANDFUL else None


def one_of(among: int) -> str:
    """Dice that give each number from 1 up to this equally. A d66 will not do, since it is two dice."""
    return "d11x6-d6+1" if among == 66 else f"d{among}"


def _checked(term: Term) -> Term:
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refused(f"A die has from 1 to {MAX_SIDES:,} sides.", code="bad_dice")
    if term.number < 1:
        raise Refused("Roll at least one die.", code="bad_dice")
    if not 1 <= term.keep <= term.number:
        raise Refused(f"Keep from 1 to {term.number} of those dice.", code="bad_dice")
    if term.explodes and term.sides in (1, 66):
        raise Refused(f"A d{term.sides} cannot explode. Leave out the !.", code="bad_dice")
    return term
