"""A fight by sides: a d6 for initiative, a d20 against armour class, and morale."""

from typing import Annotated

from tenfoot.model.events.encounters import Tallied
from tenfoot.model.fields import DiceText, Sides, about
from tenfoot.model.party import Character
from tenfoot.model.state import Band, Encounter
from tenfoot.procedures.core.context import Turn, Why, total_of
from tenfoot.procedures.core.settings import Rules
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import Fighting, fighters, first_time, standing
from tenfoot.words import capital

_MORALE_PASSES = 2


class BySides(Fighting, frozen=True, tag="sides"):
    """Each side acts in turn, rolling a d20 against armour class."""

    damage: Annotated[DiceText, about("The damage of an attack that gives none.")] = "d6"
    hit_die: Annotated[Sides, about("The die for each level of a monster's hit points.")] = 8

    def finish_sheet(self, turn: Turn, band: Band, figures: dict[str, int]) -> dict[str, int]:
        if "dac" in figures:
            figures["ac"] = 19 - figures.pop("dac")
        why = Why("hp", "monster.level", secret=True)
        hp = figures.get("hp") or turn.roll(f"{min(band.level, 100)}d{self.hit_die}", why)
        return figures | {"hp": hp, "max_hp": hp}

    def round(self, turn: Turn, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        # If both sides are surprised, both lose the same round, which is as if neither had.
        opening = encounter.round == 1 and encounter.party_surprised != encounter.foes_surprised
        if not party_acts or (opening and encounter.party_surprised):
            order = ["foes"]
        elif opening:
            order = ["party"]
        else:
            order = ["foes", "party"] if encounter.in_lair else self._initiative(turn)
        for side in order:
            # On a tie, those who fall still strike their blow.
            attackers = (fighters(turn) if side != "foes" else []) + (standing(encounter) if side != "party" else [])
            for attacker in attackers:
                self._attack(turn, encounter, attacker)
            if self._breaks(turn, encounter):
                running.end(turn, "routed")
                return

    def _initiative(self, turn: Turn) -> list[str]:
        party, foes = (
            turn.roll("d6", Why("initiative", "fight.round", subject=side), None, [(side, 0)])
            for side in ("the party", "the monsters")
        )
        if party == foes:
            turn.announce("Both sides strike at once.")
            return ["both"]
        return ["party", "foes"] if party > foes else ["foes", "party"]

    def _attack(self, turn: Turn, encounter: Encounter, attacker: Character) -> None:
        target = self.target_of(turn, attacker) if attacker.id < 0 else next(iter(standing(encounter)), None)
        if target is None:
            return
        if attacker.id > 0 and turn.rules.light.forbids(turn.state, attacker, "attack"):
            turn.announce(f"{attacker.name} cannot see to attack.")
            return
        bonus = attacker.figures.get("attack", 0)
        modifiers = [("attack bonus", bonus)] * bool(bonus) + turn.penalties(attacker, "attack")
        needed = target.figures.get("ac", 10) - total_of(modifiers)
        if not turn.over("d20", needed, Why("attack", "fight.round"), attacker, modifiers):
            turn.announce(f"{capital(attacker.name)} misses {target.name}.")
            return
        modifiers = turn.penalties(attacker, "damage")
        rolled = turn.roll(attacker.damage or self.damage or "1", Why("damage", "fight.round"), attacker, modifiers)
        turn.rules.sheet.harm(turn, target, max(1, rolled + total_of(modifiers)), attacker.name)

    def _breaks(self, turn: Turn, encounter: Encounter) -> bool:
        left, began = standing(encounter), len(encounter.band.foes)
        for key, due in (("first death", len(left) < began), ("half down", 2 * len(left) <= began)):
            passes = encounter.tallies.get("morale", 0)
            if left and due and passes < _MORALE_PASSES and first_time(turn, encounter, key):
                if not turn.under("2d6", left[0].figures.get("morale", 12), Why("morale", "fight.morale", True)):
                    return True
                turn.emit(Tallied("morale", passes + 1))
        return False

    def needs(self) -> tuple[str, ...]:
        return ("hp", "ac")

    def explain(self) -> Rules:
        yield "fight.round", "Each side rolls a d6 and the higher acts first. On a tie they act together."
        yield "fight.round", f"An attack is a d20 plus bonus against armour class, for {self.damage} unless given."
        yield "fight.morale", "At their first death and with half down, monsters flee if 2d6 beats their morale."
        yield from super().explain()
