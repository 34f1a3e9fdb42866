"""What every kind of fight shares: monsters' figures, rounds, and how it ends."""

from abc import abstractmethod
from bisect import bisect_right
from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.events.encounters import Reacted, RoundBegan
from tenfoot.model.events.notices.encounters import Caught, NotHurt
from tenfoot.model.fields import DiceText, Figure, Name, Positive, about, limits
from tenfoot.model.marks import Mark
from tenfoot.model.monsters import Attack, BlockKind, Monster
from tenfoot.model.orders import Block, EndEncounter, Fight, Flee, Order, Withdraw
from tenfoot.model.party import Character, ascending
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.actors import choose, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import FoeHarmed, Hitting, RoundEnding, RoundStarting
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters import disguises, retreat, running
from tenfoot.procedures.fights import foes
from tenfoot.procedures.senses.noise import make_noise

ROUNDS_AT_ONCE = 20
"""A fight played to its end pauses this often, in case neither side can hurt the other."""


FIRST_DEATH = Mark("first death", known_to="referee", scope="encounter")
"""Whether morale has been tested for it."""
BUSY_IN_ROUND = Mark("busy", known_to="party", scope="encounter")
"""The round that a character has spent on something other than a blow."""
_LEVEL = attrgetter("level")
_POINTS_FROM = (13, 15, 17)
"""The armour classes that are worth one, two and three points of armour."""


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
    reads: ClassVar[BlockKind] = ""
    """The kind of stat block whose figures it uses as they are printed."""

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
        rows = sorted(self.levels, key=_LEVEL)
        return rows[max(0, bisect_right(rows, level, key=_LEVEL) - 1)]

    def converts(self, monster: Monster) -> bool:
        """Whether its figures were printed for another kind of game."""
        return monster.block not in ("", self.reads)

    def converted(self, monster: Monster, usual: dict[str, int]) -> dict[str, int]:
        """The `usual` figures for its level, with what another game's stat block can tell this one."""
        return usual

    def figures_for(self, group: MonsterGroup) -> dict[str, int]:
        usual, monster = self.at_level(group.level).figures, group.monster
        return self.converted(monster, dict(usual)) if self.converts(monster) else usual | monster.figures

    def damage_of(self, group: MonsterGroup) -> str:
        first = group.monster.attacks[0].damage if group.monster.attacks else ""
        return group.monster.damage or first or self.at_level(group.level).damage

    def weapon_of(self, group: MonsterGroup) -> str:
        return group.monster.weapon or self.at_level(group.level).weapon

    def attacks_of(self, group: MonsterGroup) -> tuple[Attack, ...]:
        """What a monster does in a round, each with its damage, for its stat block."""
        damage = self.damage_of(group)
        return tuple(replace(one, damage=one.damage or damage) for one in group.monster.attacks or (Attack(),))

    def target_of(self, ctx: Context, foe: Character, among: list[Character] | None = None) -> Character | None:
        """The monsters spread themselves along the front rank, and turn on the fallen last."""
        party = ctx.state.party
        able = party.able() if among is None else [one for one in among if one.able]
        rank = (able or (party.living() if among is None else among))[: self.front]
        return rank[(-foe.id - 1) % len(rank)] if rank else None

    def explain(self) -> RuleTexts:
        yield (
            "monster.level",
            "A monster with only a level takes its figures from the ruleset's table for that level.",
        )
        yield "monster.converted", "A stat block from another kind of game gives a level, and what else it can."
        yield "fight.foes", "The party strikes first at what its weapons can hurt, and at leaders last."


def fight(ctx: Context, order: Fight) -> Fight | None:
    encounter = running.current(ctx)
    foes.close_with(ctx)
    held = any(map(ctx.rules.sheet.holds, ctx.state.party.living()))
    if ctx.solo and not (held and encounter.number):
        disguises.show_unseen(ctx)
        disguises.drop_all(ctx, encounter)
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
    if not plays_rounds(ctx):
        return  # The fight is the referee's to run.
    if ctx.solo:  # No referee is there to reveal them.
        disguises.drop_all(ctx, encounter)
    foes.roll(ctx)
    if encounter.temper != "attacks":
        ctx.emit(Reacted("fighting", "attacks"))
    make_noise(ctx)
    ctx.emit(RoundBegan(encounter.round + 1))
    living = len(ctx.state.party.living())
    ctx.happen(RoundStarting(encounter))
    if ctx.state.encounter is encounter and encounter.number and not ctx.moving_to:
        foes.roll(ctx)  # Help may have come.
        ctx.rules.fight.round(ctx, encounter, party_acts=party_acts, luck=luck)
    for one in ctx.state.party.living():
        ctx.rules.sheet.after_round(ctx, one)
    if ctx.state.encounter is encounter and not encounter.number:  # A rout may have brought another.
        foes.end_if_none_stand(ctx)
    elif ctx.state.encounter is encounter:
        ctx.happen(RoundEnding(living - len(ctx.state.party.living())))
        _leave_if_withdrawn(ctx, encounter)


def land_blow(ctx: Context, attacker: Character, target: Character, damage: int | None, attack: str = "") -> None:
    """Every mechanic deals its damage through this, so that powers follow from hits. None is a harmless touch."""
    target = ctx.state.someone(target.who)
    if (on_foe := target.is_foe) and foes.is_proof(running.current(ctx), target, attacker):
        ctx.announce(NotHurt(attacker.who, target.who))
        return
    stood = not target.dead
    if damage is not None:
        ctx.rules.sheet.harm(ctx, target, damage, Cause("monster" if attacker.is_foe else "party", attacker.name))
    ctx.happen(Hitting(attacker, target, attack))
    if on_foe and stood and damage:
        ctx.happen(FoeHarmed(target, attacker))


def forgo_attack(ctx: Context, who: Character) -> None:
    """What they have just done is their part in the next round."""
    if encounter := ctx.state.encounter:
        ctx.mark(BUSY_IN_ROUND, who.id, to=encounter.round + 1)


def plays_rounds(now: Situation) -> bool:
    """Whether there is an encounter whose fight would be played here, and not on paper."""
    encounter = now.state.encounter
    return bool(encounter and encounter.number and any(map(now.rules.sheet.holds, now.state.party.living())))


def fighters(ctx: Context) -> list[Character]:
    """Those who can fight, and have not spent this round on something else."""
    encounter, holds = running.current(ctx), ctx.rules.sheet.holds
    able = [one for one in ctx.state.party.able() if holds(one)]
    if not encounter.tallies:
        return able
    return [one for one in able if ctx.marked(BUSY_IN_ROUND, one.id) != encounter.round or not encounter.round]


def can_strike(encounter: Encounter, foe: Character) -> bool:
    """Whether it has neither fled nor been held since the round began."""
    return not foe.held and foe in encounter.group_of(foe).foes


def armour_points(monster: Monster) -> int | None:
    """Its armour in points, as printed or else from an armour class."""
    figures = monster.figures
    armour_class = ascending(figures["dac"]) if "dac" in figures else figures.get("ac")
    return figures.get("armour") if armour_class is None else sum(armour_class >= least for least in _POINTS_FROM)
