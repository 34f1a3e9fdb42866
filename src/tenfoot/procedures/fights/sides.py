"""A fight by sides: a d6 for initiative, a d20 against armour class, and morale."""

from typing import Annotated, ClassVar

from tenfoot.model.events.notices.encounters import CannotSee, Missed, SidesTied
from tenfoot.model.fields import DiceText, Sides, about
from tenfoot.model.marks import Mark
from tenfoot.model.monsters import Attack, BlockKind, Monster
from tenfoot.model.party import Character, ascending
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.advantage import reaches
from tenfoot.procedures.core.checks import NEVER, Check, CheckRequest
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import RuleTexts
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import FIRST_DEATH, Fighting, can_strike, fighters, land_blow
from tenfoot.procedures.fights.foes import leader_fell, rout, standing, target_for

_HALF_DOWN = Mark("half down", known_to="referee", scope="encounter")
_INITIATIVE = Mark("initiative", known_to="party", scope="encounter")
"""Whether a character has rolled to act before the monsters, and how it went."""
_BEFORE, _AFTER = 1, 2


class BySides(Fighting, frozen=True, tag="sides"):
    """Each side acts in turn, rolling a d20 against armour class."""

    damage: Annotated[DiceText, about("The damage of an attack that gives none.")] = "d6"
    hit_die: Annotated[Sides, about("The die for each level of a monster's hit points.")] = 8
    initiative: Annotated[
        Check,
        about("The roll that each of the party makes to act before the monsters. With none, each side rolls a d6."),
    ] = NEVER
    initiative_kept: Annotated[bool, about("Whether that roll is made once for the whole fight.")] = True
    morale: Annotated[
        Check, about("The roll that monsters make to stay. With none, or without its figure, it is 2d6 against morale.")
    ] = NEVER

    reads: ClassVar[BlockKind] = "armour class"

    def converted(self, monster: Monster, usual: dict[str, int]) -> dict[str, int]:
        if hp := monster.figures.get("hp"):
            usual["hp"] = hp
        if points := monster.figures.get("armour"):
            usual["ac"] = 11 + 2 * points
        return usual

    def figures_for(self, group: MonsterGroup) -> dict[str, int]:
        figures = super().figures_for(group)
        if "dac" in figures:
            figures["ac"] = ascending(figures.pop("dac"))
        return figures

    def finish_sheet(self, ctx: Context, group: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        several = ctx.state.encounter and ctx.state.encounter.others
        reason = RollReason("hp", "monster.level", secret=True, label=group.name if several else "")
        own_dice = group.monster.hit_dice if group.level == group.monster.level else ""
        sheet = ctx.rules.sheet
        stated = figures.get("hp") or figures.get(sheet.health)
        hp = stated or max(1, ctx.roll(own_dice or f"{min(group.level, 100)}d{self.hit_die}", reason))
        return sheet.for_a_monster(figures) | {sheet.health: hp, f"max_{sheet.health}": hp}

    def round(self, ctx: Context, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        # If both sides are surprised, both lose the same round, which is as if neither had.
        opening = encounter.round == 1 and encounter.party_surprised != encounter.foes_surprised
        if not party_acts or (opening and encounter.party_surprised):
            order = ["foes"]
        elif opening:
            order = ["party"]
        else:
            order = ["foes", "party"] if encounter.in_lair else self._initiative(ctx)
        for side in order:
            for attacker in _attackers(ctx, encounter, side):
                self._act(ctx, encounter, attacker)
            if self._breaks(ctx, encounter):
                running.end(ctx, "routed")
                return

    def _initiative(self, ctx: Context) -> list[str]:
        if self.initiative.possible:
            self._roll_each(ctx)
            return ["quick", "foes", "slow"]
        party, foes = (
            ctx.roll("d6", RollReason("initiative", "fight.round", subject=side), None, [(side, 0)])
            for side in ("the party", "the monsters")
        )
        if party == foes:
            ctx.announce(SidesTied())
            return ["both"]
        return ["party", "foes"] if party > foes else ["foes", "party"]

    def _roll_each(self, ctx: Context) -> None:
        request = CheckRequest("initiative", "fight.round", roll_kind="save")
        for one in fighters(ctx):
            if not (self.initiative_kept and ctx.marked(_INITIATIVE, one.id)):
                ctx.mark(_INITIATIVE, one.id, to=_BEFORE if self.initiative.attempt(ctx, one, request) else _AFTER)

    def _act(self, ctx: Context, encounter: Encounter, attacker: Character) -> None:
        if attacker.is_foe:
            self.strike(ctx, encounter, attacker, encounter.group_of(attacker).monster.blows)
        elif not ctx.rules.light.forbids(ctx.state, attacker, "attack"):
            self.strike(ctx, encounter, attacker, [Attack()])
        elif standing(encounter):
            ctx.announce(CannotSee(attacker.who))

    def target_now(self, ctx: Context, encounter: Encounter, attacker: Character) -> Character | None:
        if not attacker.is_foe:
            return target_for(encounter, attacker)
        return self.target_of(ctx, attacker) if can_strike(encounter, attacker) else None

    def strike(self, ctx: Context, encounter: Encounter, attacker: Character, attacks: list[Attack]) -> None:
        """Make all of someone's attacks of the round."""
        for attack in attacks:
            if target := self.target_now(ctx, encounter, attacker):
                if self._hits(ctx, attacker, target, attack):
                    land_blow(ctx, attacker, target, self.roll_damage(ctx, attacker, target, attack), attack.name)
                elif ctx.describes:
                    ctx.announce(Missed(attacker.who, target.who))

    def _hits(self, ctx: Context, attacker: Character, target: Character, attack: Attack) -> bool:
        bonus = attacker.figures.get("attack", 0) if attack.bonus is None else attack.bonus
        modifiers = ([("attack bonus", bonus)] if bonus else []) + ctx.penalties(attacker, "attack")
        needed = target.figures.get("ac", 10) - total_of(modifiers)
        reason = RollReason("attack", "fight.round", label=attack.name)
        sways = ctx.rules.sways(ctx.state, attacker, "attack")
        return reaches(ctx, "d20", needed, reason, attacker, modifiers, sways, over=True)

    def roll_damage(self, ctx: Context, attacker: Character, target: Character, attack: Attack) -> int | None:
        """A hit does at least 1, before any armour stops it. None is a harmless touch."""
        dice, modifiers = attack.damage or attacker.damage or self.damage or "1", ctx.penalties(attacker, "damage")
        stopped = ctx.rules.sheet.protection(target)
        logged = [*modifiers, ("armour", -stopped)] if stopped else modifiers
        rolled = ctx.roll(dice, RollReason("damage", "fight.round"), attacker, logged)
        return None if dice == "0" else max(0, max(1, rolled + total_of(modifiers)) - stopped)

    def _breaks(self, ctx: Context, encounter: Encounter) -> bool:
        """Each group tests its own morale. Says whether all that are left have broken."""
        left, began = len(standing(encounter)), len(encounter.foes)
        if not left:
            return False
        due = (
            left < began and ctx.first_time(FIRST_DEATH),
            2 * left <= began and ctx.first_time(_HALF_DOWN),
            leader_fell(ctx, encounter),
        )
        for _ in filter(None, due):
            one_of_each = {foe.group: foe for foe in reversed(standing(encounter))}
            broken = [place for place, foe in sorted(one_of_each.items()) if not self._holds(ctx, encounter, foe)]
            fleeing = [foe for foe in standing(encounter) if foe.group in broken]
            if len(fleeing) == encounter.number:
                return True
            for foe in fleeing:
                rout(ctx, foe)
        return False

    def _holds(self, ctx: Context, encounter: Encounter, foe: Character) -> bool:
        label = encounter.groups[foe.group].name if encounter.others else ""
        if self.morale.possible and all(figure in foe.figures for figure in self.morale.needs()):
            return self.morale.attempt(ctx, foe, CheckRequest("morale", "fight.morale", secret=True, label=label))
        reason = RollReason("morale", "fight.morale", secret=True, label=label)
        return ctx.under("2d6", foe.figures.get("morale", 12), reason)

    def needs(self) -> tuple[str, ...]:
        return ("ac",)

    def explain(self) -> RuleTexts:
        if self.initiative.possible:
            often = "once in a fight" if self.initiative_kept else "every round"
            yield "fight.round", f"To act before the monsters, each of the party makes {self.initiative}, {often}."
        else:
            yield "fight.round", "Each side rolls a d6 and the higher acts first. On a tie they act together."
        yield from self.explain_attacks()
        flee = f"unless they make {self.morale}" if self.morale.possible else "if 2d6 beats their morale"
        yield "fight.morale", f"At their first death and with half down, monsters flee {flee}."
        yield "fight.morale", "Each group tests its own, and tests it again when a leader falls."
        yield from super().explain()

    def explain_attacks(self) -> RuleTexts:
        yield "fight.round", f"An attack is a d20 plus bonus against armour class, for {self.damage} unless given."
        yield "fight.attacks", "A monster with several attacks rolls each of them."


def _attackers(ctx: Context, encounter: Encounter, side: str) -> list[Character]:
    if side in ("quick", "slow"):
        return [one for one in fighters(ctx) if (ctx.marked(_INITIATIVE, one.id) == _BEFORE) is (side == "quick")]
    # On a tie, those who fall still strike their blow.
    return (fighters(ctx) if side != "foes" else []) + (standing(encounter) if side != "party" else [])
