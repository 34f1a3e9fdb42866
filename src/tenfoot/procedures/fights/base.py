"""What every kind of fight shares: monsters' figures, rounds, and how it ends."""

from typing import Annotated, ClassVar

from tenfoot.errors import Refused
from tenfoot.model.events.encounters import FoesRolled, Reacted, RoundBegan, Tallied
from tenfoot.model.fields import DiceText, Figure, Name, Positive, about, limits
from tenfoot.model.orders import Block, Fight, Withdraw
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.actors import choose, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, Settings, ruling
from tenfoot.procedures.encounters import running
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.procedures.time import light

ROUNDS_AT_ONCE = 20
"""A fight played to its end pauses this often, in case neither side can hurt the other."""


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

    tactics: ClassVar[tuple[tuple[str, str], ...]] = ()
    """The lines that only this mechanic takes, each with a title."""

    def round(self, ctx: Context, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        raise AssertionError("Each mechanic has its own")

    def finish_sheet(self, ctx: Context, band: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        """A single monster's figures, with any that are rolled."""
        return figures

    def withdraw(self, ctx: Context, who: Character) -> None:
        raise Refused('Under these rules the party leaves a fight together. Say "flee".')

    def spoil_withdrawal(self, ctx: Context, who: Character) -> bool:
        """Make them start withdrawing again. Says whether they had made any progress."""
        return False

    def engaged(self, encounter: Encounter, party: list[Character]) -> list[Character]:
        """Those of them who have not left the fight."""
        return party

    def at_level(self, level: int) -> MonsterLevel:
        rows = sorted(self.levels, key=lambda row: row.level)
        return next((row for row in reversed(rows) if row.level <= level), rows[0])

    def figures_for(self, band: MonsterGroup) -> dict[str, int]:
        return self.at_level(band.level).figures | band.monster.figures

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
    if ctx.state.table.solo and not (held and encounter.band.number):
        won = ctx.ask("Play the fight out on paper. Does the party win?", ctx.state.party.living()[0])
        running.end(ctx, "won" if won else "settled")
        return None
    if not encounter.band.number:
        raise Refused('Say what they are first, as in "encounter 3 goblins level 1".')
    if not held:
        raise Refused('The sheets are on paper, so run the fight there. Then say "end encounter won".')
    play_round(ctx, luck=order.luck)
    going_on = order.to_the_end and ctx.state.encounter and ctx.state.party.living()
    if going_on and encounter.round % ROUNDS_AT_ONCE == 0:
        ctx.interrupt("a long fight")
    return order if going_on else None


def withdraw(ctx: Context, order: Withdraw) -> None:
    for who in [choose(ctx, order.who)] if order.who else ctx.state.party.able():
        ctx.rules.fight.withdraw(ctx, who)


def block(ctx: Context, order: Block) -> None:
    who = member(ctx, order.target)
    if not ctx.rules.fight.spoil_withdrawal(ctx, who):
        raise Refused(f"{who.name} is not part way through withdrawing.")


def play_round(ctx: Context, *, party_acts: bool = True, luck: bool = False) -> None:
    encounter = running.current(ctx)
    if not (encounter.band.number and any(ctx.rules.sheet.holds(one) for one in ctx.state.party.living())):
        return  # The fight is the referee's to run.
    roll_foes(ctx)
    if encounter.band.temper != "attacks":
        ctx.emit(Reacted("fighting", "attacks"))
    make_noise(ctx)
    ctx.emit(RoundBegan(encounter.round + 1))
    ctx.rules.fight.round(ctx, encounter, party_acts=party_acts, luck=luck)
    for one in ctx.state.party.living():
        ctx.rules.sheet.after_round(ctx, one)
    if ctx.state.encounter and not encounter.band.number:
        running.end(ctx, "won")


def roll_foes(ctx: Context) -> list[Character]:
    """The monsters' sheets, rolled the first time that they matter."""
    rule, band = ctx.rules.fight, running.current(ctx).band
    light.show_foes(ctx)
    if band.number and not band.foes:
        row, name = rule.at_level(band.level), "stranger" if band.untold else band.name
        damage, weapon = band.monster.damage or row.damage, band.monster.weapon or row.weapon
        foes = []
        for number in range(1, band.number + 1):
            figures = rule.finish_sheet(ctx, band, rule.figures_for(band))
            title = f"{name} {number}" if band.number > 1 else f"the {name}"
            foes.append(Character(title, -number, figures=figures, damage=damage, weapon=weapon))
        ctx.emit(FoesRolled(tuple(foes)))
    return band.foes


def standing(encounter: Encounter) -> list[Character]:
    return [foe for foe in encounter.band.foes if not foe.dead]


def fighters(ctx: Context) -> list[Character]:
    return [one for one in ctx.state.party.able() if ctx.rules.sheet.holds(one)]


def first_time(ctx: Context, encounter: Encounter, key: str) -> bool:
    if encounter.tallies.get(key):
        return False
    ctx.emit(Tallied(key, 1))
    return True
