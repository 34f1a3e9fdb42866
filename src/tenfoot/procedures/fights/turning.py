"""Turning undead."""

from collections.abc import Mapping
from typing import Annotated, Literal

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.events.notices.encounters import NoneTurned, Turned, TurningTried
from tenfoot.model.fields import Amount, DiceText, Figure, Name, about, limits
from tenfoot.model.marks import Mark
from tenfoot.model.monsters import Monster
from tenfoot.model.orders import Fight, TurnUndead
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights import foes
from tenfoot.procedures.fights.base import BUSY_IN_ROUND, forgo_attack
from tenfoot.words import capital, count, indefinite, listing

_FAILED = Mark("turning failed", known_to="party", scope="encounter")

Need = int | Literal["turned", "destroyed"] | None
"""The roll that turns a monster, or what comes of it with no roll. None if it cannot be turned."""


class Turning(Settings, frozen=True):
    classes: Annotated[tuple[Name, ...], about("The classes that can turn undead.")] = ("cleric",)
    dice: Annotated[DiceText, about("The dice to turn undead.")] = "2d6"
    columns: Annotated[
        tuple[Amount, ...],
        limits(min_length=1),
        about("The most hit dice in each column. One given twice has its second column for those with a power."),
    ] = (1, 2, 2, 3, 4, 5, 6, 9)
    rolls: Annotated[
        tuple[Figure, ...], about("The rolls that level 1 needs, from the first column. Each level moves them on.")
    ] = (7, 9, 11)
    sure: Annotated[Amount, about("The columns before those that are turned with no roll. The rest are destroyed.")] = 2
    affects: Annotated[DiceText, about("The hit dice that a success affects.")] = "2d6"

    def need(self, level: int, group: MonsterGroup) -> Need:
        columns = [column for column, most in enumerate(self.columns) if group.level <= most]
        if not columns or "turning" in group.monster.immune:
            return None
        alike = [column for column in columns if self.columns[column] == self.columns[columns[0]]]
        place = alike[-1 if _has_a_power(group.monster) else 0] - (level - 1)
        if place < 0:
            return "turned" if place >= -self.sure else "destroyed"
        return self.rolls[place] if place < len(self.rolls) else None

    def explain(self) -> RuleTexts:
        if not self.classes:
            yield "undead.turn", "Nobody can turn undead."
            return
        needs, columns = listing(map(str, self.rolls)), listing(map(str, self.columns))
        yield "undead.turn", f"{capital(indefinite(listing(self.classes, 'or')))} rolls {self.dice}."
        yield "undead.turn", f"The columns are hit dice {columns}."
        yield "undead.turn", f"Level 1 needs {needs} for the first columns, and each level moves that one column on."
        yield "undead.turn", f"The {count(self.sure, 'column')} before are turned, and any before those destroyed."
        yield "undead.turn", f"A success affects {self.affects} hit dice, weakest first, and at least one creature."
        yield "undead.turn", "It takes their part in the next round. One who fails cannot try again in that encounter."


def _has_a_power(monster: Monster) -> bool:
    return monster.special or any(power.on == "hit" and power.effects for power in monster.powers)


def turn(ctx: Context, order: TurnUndead) -> None:
    rule, encounter = ctx.rules.turning, running.current(ctx)
    if not rule.classes:
        raise Refused("These rules have no turning of undead.", code="not_in_rules")
    if not encounter.number:
        raise Refused("They have yet to be named.", code="ambiguous")
    who = choose(
        ctx,
        order.who,
        lambda one: one.level if _is_cleric(ctx, one) else 0,
        lambda one: _objection(ctx, encounter, one),
    )
    level = (order.level if ctx.referee or not ctx.rules.sheet.holds(who) else 0) or who.figures.get("level", 0)
    if not level:
        typing = 'Say it, as in "turn undead level 3".'
        raise Refused("The sheet is on paper, so the cleric's level is needed.", code="on_paper", typing=typing)
    undead = _undead(ctx, encounter)
    ctx.announce(TurningTried(who.who))
    forgo_attack(ctx, who)
    needs = {place: rule.need(level, encounter.groups[place]) for place in undead}
    # The dice are rolled even where they cannot help, or their absence would tell what the monsters are.
    needless = needs and all(isinstance(need, str) for need in needs.values())
    total = 0 if needless else _roll(ctx, who, [need for need in needs.values() if isinstance(need, int)])
    beaten = {place: need for place, need in needs.items() if isinstance(need, str) or (need and total >= need)}
    ctx.verdict("success", bool(beaten))
    if beaten:
        _affect(ctx, encounter, who, beaten)
    else:
        ctx.announce(NoneTurned())
        ctx.mark(_FAILED, who.id)


def _roll(ctx: Context, who: Character, needs: list[int]) -> int:
    dice, reason = ctx.rules.turning.dice or "0", RollReason("turning", "undead.turn")
    least = min(needs, default=parse(dice).bounds()[1] + 1)
    return ctx.roll(dice, reason, who, at_least=least, bucket=lambda total: sum(total >= need for need in needs))


def _is_cleric(ctx: Context, who: Character) -> bool:
    """Or of whatever other class turns undead under these rules."""
    return who.calling.lower() in map(str.lower, ctx.rules.turning.classes)


def _objection(ctx: Context, encounter: Encounter, who: Character) -> Refused | None:
    if not _is_cleric(ctx, who) and (who.calling or ctx.rules.sheet.holds(who)):
        return Refused(f"Only a {listing(ctx.rules.turning.classes, 'or')} can turn undead.", code="not_in_rules")
    if not ctx.rules.sheet.holds(who):  # The table keeps count of rounds and tries.
        return None
    if ctx.marked(_FAILED, who.id):
        return Refused(f"{who.name} has failed to turn these, and cannot try again.", code="already_so")
    if ctx.marked(BUSY_IN_ROUND, who.id) > encounter.round:
        return Refused(f"{who.name} has acted, and can try after the next round.", code="busy", remedies=[Fight()])
    return None


def _undead(ctx: Context, encounter: Encounter) -> list[int]:
    """The places of the groups that are. Where none is known to be, the referee is asked."""
    groups = {place: group for place, group in enumerate(encounter.groups) if group.number}
    known = [place for place, group in groups.items() if group.monster.undead]
    if known or not ctx.referee:
        return known
    return [place for place, group in groups.items() if ctx.ask(f"Is the {group.name} undead?")]


def _affect(ctx: Context, encounter: Encounter, who: Character, beaten: Mapping[int, Need]) -> None:
    hit_dice = ctx.roll(ctx.rules.turning.affects or "1", RollReason("amount", "undead.turn"), who)
    undead = [foe for foe in foes.roll(ctx) if not foe.dead and foe.group in beaten]
    for nth, foe in enumerate(sorted(undead, key=lambda foe: encounter.groups[foe.group].level)):
        hit_dice -= encounter.groups[foe.group].level
        if nth and hit_dice < 0:
            break
        if ctx.state.encounter is not encounter or ctx.state.by_id(foe.id) is None:  # Another's death was its end.
            continue
        ctx.announce(Turned(foe.who, beaten[foe.group] == "destroyed", not isinstance(beaten[foe.group], int)))
        if beaten[foe.group] == "destroyed":
            foes.slay(ctx, foe, Cause("party", who.name))
        else:
            foes.run_away(ctx, foe)
    foes.end_if_none_stand(ctx)
