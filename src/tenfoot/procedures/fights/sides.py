"""A fight by sides: a d6 for initiative, a d20 against armour class, and morale."""

from typing import Annotated

from tenfoot.model.events.encounters import Tallied
from tenfoot.model.fields import DiceText, Sides, about
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import RuleTexts
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import Fighting, fighters, first_time, standing
from tenfoot.words import capital

_MORALE_PASSES = 2


class BySides(Fighting, frozen=True, tag="sides"):
    """Each side acts in turn, rolling a d20 against armour class."""

    damage: Annotated[DiceText, about("The damage of an attack that gives none.")] = "d6"
    hit_die: Annotated[Sides, about("The die for each level of a monster's hit points.")] = 8

    def finish_sheet(self, ctx: Context, band: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        if "dac" in figures:
            figures["ac"] = 19 - figures.pop("dac")
        reason = RollReason("hp", "monster.level", secret=True)
        hp = figures.get("hp") or ctx.roll(f"{min(band.level, 100)}d{self.hit_die}", reason)
        return figures | {"hp": hp, "max_hp": hp}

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
            # On a tie, those who fall still strike their blow.
            attackers = (fighters(ctx) if side != "foes" else []) + (standing(encounter) if side != "party" else [])
            for attacker in attackers:
                self._attack(ctx, encounter, attacker)
            if self._breaks(ctx, encounter):
                running.end(ctx, "routed")
                return

    def _initiative(self, ctx: Context) -> list[str]:
        party, foes = (
            ctx.roll("d6", RollReason("initiative", "fight.round", subject=side), None, [(side, 0)])
            for side in ("the party", "the monsters")
        )
        if party == foes:
            ctx.announce("Both sides strike at once.")
            return ["both"]
        return ["party", "foes"] if party > foes else ["foes", "party"]

    def _attack(self, ctx: Context, encounter: Encounter, attacker: Character) -> None:
        target = self.target_of(ctx, attacker) if attacker.id < 0 else next(iter(standing(encounter)), None)
        if target is None:
            return
        if attacker.id > 0 and ctx.rules.light.forbids(ctx.state, attacker, "attack"):
            ctx.announce(f"{attacker.name} cannot see to attack.")
            return
        bonus = attacker.figures.get("attack", 0)
        modifiers = [("attack bonus", bonus)] * bool(bonus) + ctx.penalties(attacker, "attack")
        needed = target.figures.get("ac", 10) - total_of(modifiers)
        if not ctx.over("d20", needed, RollReason("attack", "fight.round"), attacker, modifiers):
            ctx.announce(f"{capital(attacker.name)} misses {target.name}.")
            return
        modifiers = ctx.penalties(attacker, "damage")
        rolled = ctx.roll(
            attacker.damage or self.damage or "1", RollReason("damage", "fight.round"), attacker, modifiers
        )
        ctx.rules.sheet.harm(ctx, target, max(1, rolled + total_of(modifiers)), attacker.name)

    def _breaks(self, ctx: Context, encounter: Encounter) -> bool:
        left, began = standing(encounter), len(encounter.band.foes)
        for key, due in (("first death", len(left) < began), ("half down", 2 * len(left) <= began)):
            passes = encounter.tallies.get("morale", 0)
            if left and due and passes < _MORALE_PASSES and first_time(ctx, encounter, key):
                if not ctx.under("2d6", left[0].figures.get("morale", 12), RollReason("morale", "fight.morale", True)):
                    return True
                ctx.emit(Tallied("morale", passes + 1))
        return False

    def needs(self) -> tuple[str, ...]:
        return ("hp", "ac")

    def explain(self) -> RuleTexts:
        yield "fight.round", "Each side rolls a d6 and the higher acts first. On a tie they act together."
        yield "fight.round", f"An attack is a d20 plus bonus against armour class, for {self.damage} unless given."
        yield "fight.morale", "At their first death and with half down, monsters flee if 2d6 beats their morale."
        yield from super().explain()
