"""A fight by sides: a d6 for initiative, a d20 against armour class, and morale."""

from typing import Annotated

from tenfoot.model.events.encounters import FoeFled
from tenfoot.model.events.notices.encounters import CannotSee, Missed, SidesTied
from tenfoot.model.fields import DiceText, Sides, about
from tenfoot.model.marks import Mark
from tenfoot.model.party import Character, ascending
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import RuleTexts
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import FIRST_DEATH, Fighting, fighters, land_blow, standing

_HALF_DOWN = Mark("half down", known_to="referee", scope="encounter")


class BySides(Fighting, frozen=True, tag="sides"):
    """Each side acts in turn, rolling a d20 against armour class."""

    damage: Annotated[DiceText, about("The damage of an attack that gives none.")] = "d6"
    hit_die: Annotated[Sides, about("The die for each level of a monster's hit points.")] = 8

    def finish_sheet(self, ctx: Context, group: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        if "dac" in figures:
            figures["ac"] = ascending(figures.pop("dac"))
        reason = RollReason("hp", "monster.level", secret=True)
        hp = figures.get("hp") or ctx.roll(f"{min(group.level, 100)}d{self.hit_die}", reason)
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
            ctx.announce(SidesTied())
            return ["both"]
        return ["party", "foes"] if party > foes else ["foes", "party"]

    def _attack(self, ctx: Context, encounter: Encounter, attacker: Character) -> None:
        target = self.target_of(ctx, attacker) if attacker.is_foe else next(iter(standing(encounter)), None)
        if target is None:
            return
        if not attacker.is_foe and ctx.rules.light.forbids(ctx.state, attacker, "attack"):
            ctx.announce(CannotSee(attacker.who))
            return
        bonus = attacker.figures.get("attack", 0)
        modifiers = ([("attack bonus", bonus)] if bonus else []) + ctx.penalties(attacker, "attack")
        needed = target.figures.get("ac", 10) - total_of(modifiers)
        if not ctx.over("d20", needed, RollReason("attack", "fight.round"), attacker, modifiers):
            ctx.announce(Missed(attacker.who, target.who))
            return
        modifiers = ctx.penalties(attacker, "damage")
        rolled = ctx.roll(
            attacker.damage or self.damage or "1", RollReason("damage", "fight.round"), attacker, modifiers
        )
        land_blow(ctx, attacker, target, max(1, rolled + total_of(modifiers)))

    def _breaks(self, ctx: Context, encounter: Encounter) -> bool:
        """Each group tests its own morale. Says whether all that are left have broken."""
        left, began = len(standing(encounter)), len(encounter.foes)
        for mark, due in ((FIRST_DEATH, left < began), (_HALF_DOWN, 2 * left <= began)):
            if left and due and ctx.first_time(mark):
                leaders = {foe.group: foe for foe in reversed(standing(encounter))}
                broken = [place for place, foe in sorted(leaders.items()) if not self._holds(ctx, encounter, foe)]
                fleeing = [foe for foe in standing(encounter) if foe.group in broken]
                if len(fleeing) == encounter.number:
                    return True
                for foe in fleeing:
                    ctx.emit(FoeFled(foe.who))
        return False

    def _holds(self, ctx: Context, encounter: Encounter, foe: Character) -> bool:
        label = encounter.groups[foe.group].name if encounter.others else ""
        reason = RollReason("morale", "fight.morale", secret=True, label=label)
        return ctx.under("2d6", foe.figures.get("morale", 12), reason)

    def needs(self) -> tuple[str, ...]:
        return ("hp", "ac")

    def explain(self) -> RuleTexts:
        yield "fight.round", "Each side rolls a d6 and the higher acts first. On a tie they act together."
        yield "fight.round", f"An attack is a d20 plus bonus against armour class, for {self.damage} unless given."
        yield "fight.morale", "At their first death and with half down, monsters flee if 2d6 beats their morale."
        yield from super().explain()
