"""A fight by tokens drawn from a stack, in which the winner of each exchange deals the damage."""

from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.events.encounters import Tallied
from tenfoot.model.fields import Amount, Name, Positive, about, limits
from tenfoot.model.party import Character
from tenfoot.model.state import Band, Encounter
from tenfoot.procedures.core.checks import Luck, Trial
from tenfoot.procedures.core.context import Turn, Why, total_of
from tenfoot.procedures.core.settings import Rules, ruling
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import Fighting, fighters, standing
from tenfoot.words import capital, count

DamageRow = Annotated[tuple[Amount, ...], limits(min_length=1)]
_MOST_TOKENS = 900
"""Keeps the draw within the sides that a die can have."""


class ByStack(Fighting, frozen=True, tag="stack"):
    """Tokens are drawn blind, and each exchange is a roll versus."""

    tokens: Annotated[int, limits(ge=1, le=10), about("Tokens for each character.")] = 2
    hireling_tokens: Annotated[int, limits(ge=0, le=10), about("Tokens for each hireling.")] = 1
    withdraw_turns: Annotated[Positive, about("Combat turns that it takes to withdraw.")] = 2
    weapons: Annotated[dict[str, DamageRow], about("Each weapon's damage for a roll of 1, 2, 3 and so on.")] = {}
    unarmed: Annotated[Name, ruling("The row for a weapon that has none.")] = "unarmed"

    def finish_sheet(self, turn: Turn, band: Band, figures: dict[str, int]) -> dict[str, int]:
        return {"skill": 6, "stamina": 6, "initiative": 1} | figures

    tactics = (("fight with luck", "Fight with Luck"), ("withdraw", "Withdraw"))

    def round(self, turn: Turn, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        party = self.engaged(encounter, fighters(turn)) if party_acts else []
        stack = [one for one in party for _ in range(self.hireling_tokens if one.hireling else self.tokens)]
        stack += [foe for foe in standing(encounter) for _ in range(min(foe.figures["initiative"], 10))]
        del stack[_MOST_TOKENS:]
        while standing(encounter) and self.engaged(encounter, turn.state.living()):
            drawn = turn.pick(len(stack) + 1, Why("initiative", "fight.stack", secret=True))
            if drawn == len(stack):
                turn.announce("End of Round is drawn.")
                break
            self._act(turn, encounter, stack.pop(drawn), luck)
        if turn.state.living() and not self.engaged(encounter, turn.state.living()):
            running.end(turn, "fled")

    def withdraw(self, turn: Turn, who: Character) -> None:
        if running.current(turn).tallies.get(_withdrawal(who)):
            raise Refused(f'{who.name} is withdrawing already. Say "fight" to play the round.')
        turn.emit(Tallied(_withdrawal(who), 1))
        turn.announce(f"{who.name} will spend their next {count(self.withdraw_turns, 'turn')} withdrawing.")

    def spoil_withdrawal(self, turn: Turn, who: Character) -> bool:
        spoiled = 1 < running.current(turn).tallies.get(_withdrawal(who), 0) <= self.withdraw_turns
        if spoiled:
            turn.emit(Tallied(_withdrawal(who), 1))
            turn.announce(f"{who.name} must start withdrawing again.")
        return spoiled

    def engaged(self, encounter: Encounter, party: list[Character]) -> list[Character]:
        return [one for one in party if encounter.tallies.get(_withdrawal(one), 0) <= self.withdraw_turns]

    def _act(self, turn: Turn, encounter: Encounter, actor: Character, luck: bool) -> None:
        if not actor.able:
            return
        if actor.id < 0:
            if target := self.target_of(turn, actor, self.engaged(encounter, turn.state.living())):
                self._melee(turn, actor, target, luck)
        elif progress := encounter.tallies.get(_withdrawal(actor)):
            if progress <= self.withdraw_turns:
                turn.emit(Tallied(_withdrawal(actor), progress + 1))
                turn.announce(
                    f"{actor.name} {'has left the fight' if progress == self.withdraw_turns else 'falls back'}."
                )
        elif not turn.rules.light.forbids(turn.state, actor, "attack"):
            self._melee(turn, actor, standing(encounter)[0], luck)

    def _melee(self, turn: Turn, attacker: Character, defender: Character, luck: bool) -> None:
        dice, attack = self._strike(turn, attacker)
        defence = self._strike(turn, defender)[1]
        freak = {12: " A double 6 wins outright.", 2: " A double 1 loses outright."}.get(dice, "")
        turn.announce(f"{capital(attacker.name)} totals {attack}, and {defender.name} {defence}.{freak}")
        if dice == 12 or (dice != 2 and attack > defence):
            self._wound(turn, attacker, defender, luck, mighty=dice == 12)
        elif defender.able and (dice == 2 or defence > attack):
            self._wound(turn, defender, attacker, luck, fumble=dice == 2)
        else:
            turn.announce(f"{capital(attacker.name)} and {defender.name} clash, and neither is hurt.")

    def _strike(self, turn: Turn, who: Character) -> tuple[int, int]:
        weapon = who.weapon.lower()
        rank = who.skills.get(f"{weapon} fighting", who.skills.get(weapon, 0))
        modifiers = [("Skill", who.figures.get("skill", 0) + rank), *turn.penalties(who, "attack")]
        dice = turn.roll("2d6", Why("attack", "fight.melee"), who, modifiers)
        return dice, dice + total_of(modifiers)

    def _wound(
        self, turn: Turn, winner: Character, loser: Character, luck: bool, *, mighty: bool = False, fumble: bool = False
    ) -> None:
        lucky = luck and "luck" in winner.figures and Luck(False).attempt(turn, winner, Trial("luck", "fight.melee"))
        changes = (("armour", -loser.figures.get("armour", 0)), ("a fumble", int(fumble)), ("Luck", 2 * lucky))
        modifiers = [change for change in changes if change[1]] + turn.penalties(winner, "damage")
        column = turn.roll("d6", Why("damage", "fight.melee"), winner, modifiers) + total_of(modifiers)
        row = winner.damage_row or self.weapons.get(winner.weapon.lower()) or self.weapons.get(self.unarmed, (1,))
        damage = row[min(max(column, 1), len(row)) - 1] * (2 if mighty else 1)
        turn.rules.sheet.harm(turn, loser, damage, winner.name)
        self.spoil_withdrawal(turn, loser)

    def needs(self) -> tuple[str, ...]:
        return ("skill", "stamina")

    def explain(self) -> Rules:
        tokens = f"{self.tokens} tokens a character, {self.hireling_tokens} a hireling"
        yield "fight.stack", f"The stack holds {tokens}, the enemies' Initiative and End of Round. Draw blind."
        yield "fight.melee", "Roll versus, and the winner reads a d6, less armour, on their weapon's row."
        yield "fight.melee", "An attacker's double 6 wins and doubles the damage. A double 1 loses and adds 1."
        yield "fight.melee", 'With "fight with luck", a winner Tests their Luck to add 2.'
        turns = count(self.withdraw_turns, "combat turn")
        yield "fight.withdraw", f"Withdrawing takes {turns}. Being injured or blocked means starting again."
        yield from super().explain()


def _withdrawal(who: Character) -> str:
    """The key of a tally that is 1 once they mean to withdraw, and 1 more for each turn spent on it."""
    return f"withdrawal {who.id}"
