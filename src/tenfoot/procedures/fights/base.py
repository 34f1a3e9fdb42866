"""What every kind of fight shares: monsters' figures, rounds, and how it ends."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import count as count_from
from typing import Annotated, ClassVar, Literal

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.events.encounters import FoesRolled, Reacted, RoundBegan
from tenfoot.model.events.notices.encounters import Caught
from tenfoot.model.fields import DiceText, Figure, Name, Positive, about, limits
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Block, EndEncounter, Fight, Flee, Order, Withdraw
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.actors import choose, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Hitting
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters import retreat, running
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.procedures.time import light

ROUNDS_AT_ONCE = 20
"""A fight played to its end pauses this often, in case neither side can hurt the other."""


FIRST_DEATH = Mark("first death", known_to="referee", scope="encounter")
"""Whether morale has been tested for it."""


class MonsterLevel(Settings, frozen=True):
    level: Annotated[Positive, about("The lowest level that has these figures.")]
    figures: Annotated[dict[str, Figure], about("The monster's numbers.")] = {}
    damage: Annotated[DiceText, about("Its damage.")] = ""
    weapon: Annotated[Name, about("Its row of the damage table.")] = ""


class Fighting(Mechanic, frozen=True):
    levels: Annotated[
        tuple[MonsterLevel, ...],
        limits(min_length=1),
        ruling("Figures for a monster of which only the level is known."),
    ]
    front: Annotated[Positive, ruling("How many of the party, in marching order, the monsters can reach.")] = 3

    tactics: ClassVar[tuple[tuple[Order, str], ...]] = ()
    """The orders that only this mechanic takes, each with a title."""

    @abstractmethod
    def round(self, ctx: Context, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        """Play one round."""

    def finish_sheet(self, ctx: Context, group: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        """A single monster's figures, with any that are rolled."""
        return figures

    def weapon_named(self, typed: str) -> str:
        """The weapon that a sheet means. Where a weapon needs a row of damage, one that has none is refused."""
        return typed

    def withdraw(self, ctx: Context, who: Character) -> None:
        raise Refused("Under these rules the party leaves a fight together.", code="not_in_rules", remedies=[Flee()])

    def spoil_withdrawal(self, ctx: Context, who: Character) -> bool:
        """Make them start withdrawing again. Says whether they had made any progress."""
        return False

    def withdrawal(self, encounter: Encounter, who: Character) -> Literal["", "withdrawing", "withdrawn"]:
        """How far they have got with leaving the fight."""
        return ""

    def holds_party(self, now: Situation, encounter: Encounter) -> bool:
        """Whether it is too late to run, so that the party can leave only by withdrawing."""
        return False

    def cornered(self, ctx: Context) -> None:
        """Bring back those who have withdrawn, since they have nowhere to go."""

    def engaged(self, encounter: Encounter, party: list[Character]) -> list[Character]:
        """Those of them who have not left the fight."""
        return party

    def at_level(self, level: int) -> MonsterLevel:
        rows = sorted(self.levels, key=lambda row: row.level)
        return next((row for row in reversed(rows) if row.level <= level), rows[0])

    def figures_for(self, group: MonsterGroup) -> dict[str, int]:
        return self.at_level(group.level).figures | group.monster.figures

    def target_of(self, ctx: Context, foe: Character, among: list[Character] | None = None) -> Character | None:
        """The monsters spread themselves along the front rank, and turn on the fallen last."""
        among = ctx.state.party.living() if among is None else among
        rank = ([one for one in among if one.able] or among)[: self.front]
        return rank[(-foe.id - 1) % len(rank)] if rank else None

    def explain(self) -> RuleTexts:
        yield (
            "monster.level",
            "A monster with only a level takes its figures from the ruleset's table for that level.",
        )


def fight(ctx: Context, order: Fight) -> Fight | None:
    encounter = running.current(ctx)
    light.show_foes(ctx)
    held = any(ctx.rules.sheet.holds(one) for one in ctx.state.party.living())
    if ctx.solo and not (held and encounter.number):
        won = ctx.ask("Play the fight out on paper. Does the party win?", ctx.state.party.living()[0])
        running.end(ctx, "won" if won else "settled")
        return None
    if not encounter.number:
        raise Refused(
            "They have yet to be named.",
            code="ambiguous",
            typing='Say what they are first, as in "encounter 3 goblins level 1".',
        )
    if not held:
        raise Refused(
            "The sheets are on paper, so run the fight there.",
            code="on_paper",
            typing='Then say "end encounter won".',
            remedies=[EndEncounter("won")],
        )
    play_round(ctx, luck=order.luck)
    going_on = order.to_the_end and ctx.state.encounter is encounter and ctx.state.party.living()
    if going_on and encounter.round % ROUNDS_AT_ONCE == 0:
        ctx.interrupt("long fight")
    return order if going_on else None


def withdraw(ctx: Context, order: Withdraw) -> None:
    """With nobody named, it is all who have yet to begin."""
    encounter, rule = running.current(ctx), ctx.rules.fight
    party = [choose(ctx, order.who)] if order.who else rule.engaged(encounter, ctx.state.party.able())
    # Someone on paper is told to withdraw afresh for each of their turns.
    waiting = [one for one in party if not (rule.withdrawal(encounter, one) and ctx.rules.sheet.holds(one))]
    for who in waiting or party:
        rule.withdraw(ctx, who)
    _leave_if_withdrawn(ctx, encounter)


def _leave_if_withdrawn(ctx: Context, encounter: Encounter) -> None:
    living = ctx.state.party.living()
    # Those who are down are carried out with the rest.
    if (
        living
        and not ctx.rules.fight.engaged(encounter, ctx.state.party.able() or living)
        and not retreat.all_withdrawn(ctx)
    ):
        ctx.announce(Caught())
        ctx.rules.fight.cornered(ctx)


def block(ctx: Context, order: Block) -> None:
    who = member(ctx, order.target)
    if not ctx.rules.fight.spoil_withdrawal(ctx, who):
        raise Refused(f"{who.name} is not part way through withdrawing.", code="nothing_there")


def play_round(ctx: Context, *, party_acts: bool = True, luck: bool = False) -> None:
    encounter = running.current(ctx)
    if not (encounter.number and any(ctx.rules.sheet.holds(one) for one in ctx.state.party.living())):
        return  # The fight is the referee's to run.
    roll_foes(ctx)
    if encounter.temper != "attacks":
        ctx.emit(Reacted("fighting", "attacks"))
    make_noise(ctx)
    ctx.emit(RoundBegan(encounter.round + 1))
    ctx.rules.fight.round(ctx, encounter, party_acts=party_acts, luck=luck)
    for one in ctx.state.party.living():
        ctx.rules.sheet.after_round(ctx, one)
    if ctx.state.encounter is encounter and not encounter.number:  # A rout may have brought another.
        running.end(ctx, "won")
    elif ctx.state.encounter is encounter:
        _leave_if_withdrawn(ctx, encounter)


def roll_foes(ctx: Context) -> list[Character]:
    """The monsters' sheets, rolled the first time that they matter."""
    encounter = running.current(ctx)
    light.show_foes(ctx)
    for place, group in enumerate(encounter.groups):
        if group.number and not group.foes:
            ctx.emit(FoesRolled(tuple(_sheets(ctx, encounter, place)), place))
    return encounter.foes


def _sheets(ctx: Context, encounter: Encounter, place: int) -> Iterator[Character]:
    rule, group = ctx.rules.fight, encounter.groups[place]
    row, name = rule.at_level(group.level), "stranger" if group.untold else group.name
    last_id = min((foe.id for foe in encounter.foes), default=0)
    # Two groups may be of one monster, and no two foes may share a name.
    taken = {foe.name for foe in encounter.foes}
    names = (f"{name} {number}" for number in count_from(1) if f"{name} {number}" not in taken)
    namesakes = sum(other.name == group.name for other in encounter.groups)
    alone = group.number == namesakes == 1 and f"the {name}" not in taken
    for nth in range(1, group.number + 1):
        yield Character(
            name=f"the {name}" if alone else next(names),
            id=last_id - nth,
            figures=rule.finish_sheet(ctx, group, rule.figures_for(group)),
            damage=group.monster.damage or row.damage,
            weapon=group.monster.weapon or row.weapon,
            group=place,
        )


def land_blow(ctx: Context, attacker: Character, target: Character, damage: int) -> None:
    """Every mechanic deals its damage through this, so that a monster's powers follow from its hits."""
    cause = Cause("monster" if attacker.is_foe else "party", attacker.name)
    ctx.rules.sheet.harm(ctx, ctx.state.someone(target.who), damage, cause)
    ctx.happen(Hitting(attacker, target))


def end_if_won(ctx: Context) -> None:
    """After harm that is no part of a round."""
    encounter = ctx.state.encounter
    if encounter and encounter.foes and not encounter.number:
        running.end(ctx, "won")


def standing(encounter: Encounter) -> list[Character]:
    return [foe for foe in encounter.foes if not foe.dead]


def fighters(ctx: Context) -> list[Character]:
    return [one for one in ctx.state.party.able() if ctx.rules.sheet.holds(one)]
