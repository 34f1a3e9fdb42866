"""A declared sheet in play: making a character, harm, recovery and load."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Literal

from msgspec.structs import replace

from tenfoot.dice.distribution import OutOfReach, ways_to_roll
from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.amounts.armour import Counting
from tenfoot.model.causes import NO_CAUSE, Cause
from tenfoot.model.events.notices.party import EffectOnPaper, Overloaded, RecoveryOnPaper, SlotsFull
from tenfoot.model.events.party import FigureChanged, Harmed, Rose
from tenfoot.model.events.table import Modifier
from tenfoot.model.orders import Duration, Eat, Order, Rest
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, State
from tenfoot.procedures.core.actors import refreshed
from tenfoot.procedures.core.checks import Ability, Check, CheckRequest, Difficulty, step_for
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.sheets.base import fall
from tenfoot.procedures.sheets.classes import with_usual_counts
from tenfoot.procedures.sheets.declared.declaration import SheetDeclaration
from tenfoot.procedures.sheets.declared.figures import DeclaredClass, Respite
from tenfoot.words import listing, require

_AVERAGE_PARTY = ("Bran", "Ada", "Cora", "Dov")
_NO_CLASS = DeclaredClass()
_MOST_ROLLS = 1000
"""For one figure in one stay, since years of short rests would be very many."""
_CREATING = RollReason("create", "create.stats", scenery=True)
_HEALING = RollReason("heal", "party.recover", scenery=True)


class Declared(SheetDeclaration, frozen=True, tag="declared"):
    """The figures, the slots and the order of harm that the ruleset itself gives."""

    def calling_named(self, typed: str) -> str:
        return next((name for name in self.classes if typed.lower() in (name, name.replace("-", " "))), "")

    def from_armour(self, who: Character) -> dict[str, int]:
        return {name: one.worn[who.armour] for name, one in self.declared.items() if who.armour in one.worn}

    def armour_counts(self, who: Character) -> Counting | None:
        return "down" if "thac0" in who.figures else "up"

    def unknown_entries(self, who: Character) -> Iterator[tuple[Literal["class", "armour", "ac"], str]]:
        if who.calling and self.classes and who.calling not in self.classes:
            yield "class", who.calling
        yield from super().unknown_entries(who)

    def modifier(self, who: Character, figure: str) -> int:
        if self.modifiers and figure in self.scores and figure in who.figures:
            return step_for(self.modifiers, who.figures[figure])
        return super().modifier(who, figure)

    def check_of(self, who: Character, typed: str) -> tuple[Check, str]:
        if not self.scores:
            raise Refused("Sheets under these rules have no score to test.", code="not_in_rules")
        names = {name.replace("_", " "): name for name in self.scores}
        figure = self.synonyms.get(typed.lower().replace(" ", "_"), "")
        figure = figure if figure in self.scores else require(typed, names, "score")
        if self.tests == "under":
            return Ability(figure), "check.save"
        return Difficulty(figure, self.difficulty), "check.difficulty"

    def usual_difficulty(self) -> int | None:
        return self.difficulty if self.tests == "over" else None

    def completed(self, who: Character) -> Character:
        """A figure that takes no dice, such as an armour of 0, may be left out."""
        weights = {name: name for name in self.weights()}
        armour = require(who.armour, weights, "armour") if who.armour and weights else who.armour
        calling = self.calling_named(who.calling) or who.calling
        who = super().completed(replace(who, figures=with_usual_counts(who.figures), calling=calling, armour=armour))
        if not self.holds(who):
            return who
        if self.has_levels:
            who.figures.setdefault("level", 1)
        for name in self._lacking(who):
            if not any(parse(dice).terms for dice in self._dice_for(who, name)):
                who.figures[name] = self._total(who, name, self._dice_for(who, name), lambda dice: parse(dice).bonus)
        if lacking := [self.label(name) for name in self.harm_order.order if name not in who.figures]:
            raise Refused(
                f"A sheet with {self.label(self.health)} needs {listing(lacking)} too.", code="not_understood"
            )
        return super().completed(who)

    def create(self, ctx: Context, who: Character) -> Character:
        if not who.calling and self.classes:
            drawn = ctx.pick(len(self.classes), replace(_CREATING, label="class"))
            who = replace(who, calling=list(self.classes)[drawn])
        who = self._equipped(who)
        for name in self._lacking(who):
            who.figures[name] = self._rolled(ctx, who, name, self._dice_for(who, name), _CREATING)
        return who

    def average_party(self) -> list[Character]:
        party = []
        for name, calling in zip(_AVERAGE_PARTY, cycle(self.classes or [""]), strict=False):
            who = self._equipped(Character(name, calling=calling))
            for figure in self._lacking(who):
                who.figures[figure] = self._total(who, figure, self._dice_for(who, figure), _average)
            party.append(self.completed(who))
        return party

    def _equipped(self, who: Character) -> Character:
        its = self.classes.get(who.calling, _NO_CLASS)
        return replace(
            who.copy(),
            armour=who.armour or its.armour,
            damage=who.damage or its.damage or self.damage,
            gear=self.kit | its.kit | who.gear,
        )

    def gains_for_a_level(self, ctx: Context, who: Character, level: int, reason: RollReason) -> dict[str, int]:
        gains = {name: self._gain_at(who, name, level) for name in self.declared}
        return {
            name: self._rolled(
                ctx, who, name, [dice], reason if name == self.health else replace(reason, purpose="improve")
            )
            for name, dice in gains.items()
            if dice
        }

    def _lacking(self, who: Character) -> list[str]:
        """The figures that they should have and do not. Those that add a modifier come after the scores."""
        names = [name for name in self.declared if name not in who.figures and self._dice_for(who, name)]
        return sorted(names, key=lambda name: bool(self.declared[name].plus))

    def _dice_for(self, who: Character, name: str) -> list[str]:
        """What a figure starts at, and what each of their levels has added."""
        figure = self.declared[name]
        start = self.classes.get(who.calling, _NO_CLASS).start.get(name, figure.start)
        start = str(figure.worn[who.armour]) if who.armour in figure.worn else start
        return list(filter(None, [start, *(self._gain_at(who, name, level) for level in range(2, who.level + 1))]))

    def _gain_at(self, who: Character, name: str, level: int) -> str:
        figure = self.declared[name]
        if figure.at_levels and level not in figure.at_levels:
            return ""
        return self.classes.get(who.calling, _NO_CLASS).per_level.get(name, figure.per_level)

    def _rolled(self, ctx: Context, who: Character, name: str, dice: list[str], reason: RollReason) -> int:
        which = [] if reason.purpose == "hp" else [(self.label(name), 0)]
        return self._total(who, name, dice, lambda one: ctx.roll(one, reason, who, which))

    def _total(self, who: Character, name: str, dice: list[str], roll: Callable[[str], int]) -> int:
        """A figure that harm falls on gains at least 1 from each roll."""
        plus = self.modifier(who, self.declared[name].plus)
        return sum(max(1, roll(one) + plus) if name in self.harm_order.order else roll(one) + plus for one in dice)

    def shown(self, state: State, who: Character) -> dict[str, int]:
        figures = super().shown(state, who)
        return figures | {zeroed: 0} if (zeroed := self.zeroed(state, who)) else figures

    def protection(self, who: Character) -> int:
        return max(0, who.figures.get(self.harm_order.armour, 0))

    def for_a_monster(self, figures: dict[str, int]) -> dict[str, int]:
        names = self.synonyms | {"hp": self.health, "armour": self.harm_order.armour or "armour"}
        return {names.get(name, name): value for name, value in figures.items()}

    def hurt(self, ctx: Context, who: Character, amount: int, cause: Cause) -> None:
        order, zeroed, left = self._order_for(who), self.zeroed(ctx.state, who), amount
        if amount > 0 and who.down and who.figures[order[-1]] <= 0:
            self.kill(ctx, who, cause)
            return
        for name in order:
            has = 0 if name == zeroed else max(0, who.figures[name])
            taken = left if name == order[-1] else min(left, has)
            if taken or not amount:
                now = max(0, has - taken) if taken else who.figures[name]
                ctx.emit(Harmed(who.who, name, now, taken, cause.name, cause.kind))
            left -= taken
            if not left:
                break
        self.check_death(ctx, who, cause)
        if name != self.health and not (who.dead or who.down or self._stays_up(ctx, who)):
            self._go_down(ctx, who, cause)

    def trapped(self, ctx: Context, who: Character, damage: Callable[[], int], cause: Cause) -> None:
        name = self.harm_order.traps
        if name and not self.holds(who):
            ctx.announce(EffectOnPaper(who.who, "spend", name, damage()))
        elif name in who.figures:
            amount = damage()
            ctx.emit(Harmed(who.who, name, max(0, who.figures[name] - amount), amount, cause.name, cause.kind))
            self.check_death(ctx, who, cause)
        else:
            super().trapped(ctx, who, damage, cause)

    def _order_for(self, who: Character) -> list[str]:
        """A monster may lack the later figures, and falls when those that it has are gone."""
        return [name for name in self.harm_order.order if name in who.figures]

    def _stays_up(self, ctx: Context, who: Character) -> bool:
        save = self.harm_order.save
        if who.is_foe and any(name not in who.figures for name in save.needs()):
            return True
        return save.attempt(ctx, who, CheckRequest("save", "harm.save", who.is_foe, aim="stay up", roll_kind="save"))

    def _go_down(self, ctx: Context, who: Character, cause: Cause) -> None:
        if who.is_foe:
            self.kill(ctx, who, cause)
            return
        if who.figures[self.health] > 0:  # Regaining it is what gets them up again.
            ctx.emit(FigureChanged(who.who, self.health, 0))
        fall(ctx, who, self.harm_order.dying_turns)

    def _fates(self, who: Character) -> dict[str, str]:
        """What comes of each figure that is at 0, if anything does."""
        gone = [name for name in self.declared if who.figures.get(name, 1) <= 0]
        last = self._order_for(who)[-1] if gone else ""
        return {name: fate for name in gone if (fate := self.at_zero(name, last)) != "nothing"}

    def check_death(self, ctx: Context, who: Character, cause: Cause) -> None:
        if who.dead or not self.holds(who):
            return
        fates = self._fates(who).values()
        if "dead" in fates:
            self.kill(ctx, who, cause)
        elif fates and not who.down:
            self._go_down(ctx, who, cause)
        elif not fates and who.down in ("down", "dying") and who.figures[self.health] > 0:
            ctx.emit(Rose(who.who))

    def revive(self, ctx: Context, who: Character) -> None:
        if self.holds(who):
            for name in self._fates(who):
                super().restore(ctx, who, name, 1 - who.figures[name])

    def restore(self, ctx: Context, who: Character, figure: str, amount: int | None = None) -> None:
        super().restore(ctx, who, figure, amount)
        if who.down:
            self.check_death(ctx, who, NO_CAUSE)

    def remedies(self) -> tuple[Order, ...]:
        figure = self.declared[self.health]
        orders: dict[Respite, Order] = {"rest": Rest(Duration()), "meal": Eat()}
        return tuple(order for when, order in orders.items() if when in figure.full_after or when in figure.regains)

    def after_rest(self, ctx: Context) -> None:
        for who in refreshed(ctx):
            self._regain(ctx, who, "rest")

    def after_sleep(self, ctx: Context, who: Character) -> None:
        self._regain(ctx, who, "sleep")

    def after_meal(self, ctx: Context, who: Character) -> None:
        self._regain(ctx, who, "meal")

    def recover(self, ctx: Context, who: Character, minutes: int) -> None:
        rule, (days, over) = ctx.rules.rest, divmod(minutes, MINUTES_A_DAY)
        self._regain(ctx, who, "day", days)
        self._regain(ctx, who, "sleep", days + (over >= rule.sleep_minutes))
        self._regain(ctx, who, "rest", minutes // (rule.turns * ctx.rules.turn.minutes))
        if days and not self.holds(who) and (daily := self.declared[self.health].regains.get("day")):
            ctx.announce(RecoveryOnPaper(who.who, daily))

    def _regain(self, ctx: Context, who: Character, respite: Respite, times: int = 1) -> None:
        """Someone who is dying gains nothing until they have been tended."""
        if not times or any((timer.effect, timer.owner) == ("dying", who.id) for timer in ctx.state.party.timers):
            return
        for name, figure in self.declared.items():
            if respite in figure.full_after:
                self.restore(ctx, who, name)
            elif dice := figure.regains.get(respite):
                lost, regained = self.lost(who, name), 0
                for _ in range(min(times, _MOST_ROLLS)):
                    regained += max(0, ctx.roll(dice, _HEALING, who)) if regained < lost else 0
                self.restore(ctx, who, name, regained)

    def load(self, state: State, who: Character) -> int:
        return self.slots.filled(state, who) if self.slots.counted else super().load(state, who)

    def capacity(self, who: Character) -> int | None:
        return self.slots.of(who) if self.slots.counted and self.holds(who) and not who.is_foe else None

    def zeroed(self, state: State, who: Character) -> str:
        name, slots = self.slots.when_full, self.capacity(who)
        return name if name in who.figures and slots is not None and self.load(state, who) >= slots else ""

    def penalties(self, state: State, who: Character) -> list[Modifier]:
        slots = self.capacity(who) if self.slots.penalty else None
        return [("load", self.slots.penalty)] if slots is not None and self.load(state, who) > slots else []

    def after_loading(self, ctx: Context, who: Character) -> None:
        if who.dead:
            return
        if zeroed := self.zeroed(ctx.state, who):
            ctx.announce(SlotsFull(who.who, self.slots.of(who), self.label(zeroed)))
        if self.penalties(ctx.state, who):
            ctx.announce(Overloaded(who.who, self.load(ctx.state, who), self.slots.of(who), self.slots.penalty))


def _average(dice: str) -> int:
    """Rounded up."""
    try:
        ways = ways_to_roll(parse(dice))
    except OutOfReach:
        ways = dict.fromkeys(parse(dice).bounds(), 1)
    return -(-sum(total * many for total, many in ways.items()) // sum(ways.values()))
