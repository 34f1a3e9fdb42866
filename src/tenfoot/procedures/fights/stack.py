"""A fight by tokens drawn from a stack, in which the winner of each exchange deals the damage."""

from typing import Annotated, Literal

from tenfoot.errors import Refused
from tenfoot.model.events.notices.encounters import (
    BlowsExchanged,
    Clashed,
    FellBack,
    LeftTheFight,
    RoundEndDrawn,
    TieWon,
    WithdrawalBegun,
    WithdrawalSpoiled,
)
from tenfoot.model.events.table import RollAim
from tenfoot.model.fields import Amount, Name, Positive, about, limits
from tenfoot.model.marks import Mark
from tenfoot.model.monsters import Attack, Monster
from tenfoot.model.orders import Fight, Withdraw
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.advancement import ticks
from tenfoot.procedures.core.checks import CheckRequest, Luck
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import RuleTexts, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.fights.base import Fighting, armour_points, fighters, land_blow
from tenfoot.procedures.fights.foes import standing, target_for
from tenfoot.words import count, did_you_mean, listing, singular

DamageRow = Annotated[tuple[Amount, ...], limits(min_length=1)]
_MOST_TOKENS = 900
"""Keeps the draw within the sides that a die can have."""

_WITHDRAWAL = Mark("withdrawal", known_to="party", scope="encounter")
"""1 once someone means to withdraw, and 1 more for each turn spent on it."""


class ByStack(Fighting, frozen=True, tag="stack"):
    """Tokens are drawn blind, and each exchange is a roll versus."""

    tokens: Annotated[int, limits(ge=1, le=10), about("Tokens for each character.")] = 2
    hireling_tokens: Annotated[int, limits(ge=0, le=10), about("Tokens for each hireling.")] = 1
    withdraw_turns: Annotated[Positive, about("Combat turns that it takes to withdraw.")] = 2
    melee_holds: Annotated[bool, about("Whether withdrawing is the only way out, once a round has been fought.")] = (
        False
    )
    luck_wins_ties: Annotated[bool, about("Whether a Luck test can win a tie.")] = False
    weapons: Annotated[dict[str, DamageRow], about("Each weapon's damage for a roll of 1, 2, 3 and so on.")] = {}
    unarmed: Annotated[Name, ruling("The row for a weapon that has none.")] = "unarmed"

    reads = "skill"

    def converted(self, monster: Monster, usual: dict[str, int]) -> dict[str, int]:
        if (points := armour_points(monster)) is not None:
            usual["armour"] = points
        return usual

    def figures_for(self, group: MonsterGroup) -> dict[str, int]:
        figures, monster = super().figures_for(group), group.monster
        if monster.attacks and "initiative" not in monster.figures:
            figures["initiative"] = max(figures.get("initiative", 1), len(monster.blows))
        return figures

    def weapon_of(self, group: MonsterGroup) -> str:
        """A weapon that has no row here would strike like a bare hand, so it gives way to that of its level."""
        weapon = super().weapon_of(group)
        return weapon if weapon.lower() in self.weapons else self.at_level(group.level).weapon

    def attacks_of(self, group: MonsterGroup) -> tuple[Attack, ...]:
        return (Attack(self.weapon_of(group) or self.unarmed),)

    def finish_sheet(self, ctx: Context, group: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        return {"skill": 6, "stamina": 6, "initiative": 1} | figures

    def weapon_named(self, typed: str) -> str:
        name = singular(typed.lower())
        rows = [row for row in self.weapons if row == name.replace(" ", "") or f" {name}".endswith(f" {row}")]
        if not rows:
            hint = did_you_mean(name, self.weapons) or f" Choose the most like it: {listing(self.weapons, 'or')}."
            raise Refused(f'These rules have no damage for a "{typed}".{hint}', code="unknown_name")
        return max(rows, key=len)

    tactics = ((Fight(luck=True), "Fight with Luck"), (Withdraw(), "Withdraw"))

    def round(self, ctx: Context, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        party = self.engaged(encounter, fighters(ctx)) if party_acts else []
        stack = [one for one in party for _ in range(self.hireling_tokens if one.hireling else self.tokens)]
        stack += [foe for foe in standing(encounter) for _ in range(min(foe.figures["initiative"], 10))]
        del stack[_MOST_TOKENS:]
        tokens = [*(one.name for one in stack), "End of Round"]
        while standing(encounter) and self.engaged(encounter, ctx.state.party.living()):
            drawn = ctx.pick(len(tokens), RollReason("initiative", "fight.stack", secret=True, results=tuple(tokens)))
            if drawn == len(stack):
                ctx.announce(RoundEndDrawn())
                break
            del tokens[drawn]
            if actor := ctx.state.by_id(stack.pop(drawn).id):  # A foe may have fled.
                self._act(ctx, encounter, actor, luck)

    def withdraw(self, ctx: Context, who: Character) -> None:
        progress, on_paper = ctx.marked(_WITHDRAWAL, who.id), not ctx.rules.sheet.holds(who)
        if progress > self.withdraw_turns:
            raise Refused(f"{who.name} has left the fight already.", code="already_so")
        if on_paper:  # The fight is run at the table, and this is one of their turns in it.
            self._fall_back(ctx, who, max(progress, 1))
        elif progress:
            raise Refused(f"{who.name} is withdrawing already.", code="already_so", remedies=[Fight()])
        else:
            ctx.mark(_WITHDRAWAL, who.id)
            ctx.announce(WithdrawalBegun(who.who, self.withdraw_turns))

    def holds_party(self, now: Situation, encounter: Encounter) -> bool:
        # On paper no round is played here, but nobody withdraws unless it has come to blows.
        on_paper = (one for one in now.state.party.living() if not now.rules.sheet.holds(one))
        return self.melee_holds and (encounter.round > 0 or any(self.withdrawal(encounter, one) for one in on_paper))

    def cornered(self, ctx: Context) -> None:
        for one in ctx.state.party.living():
            ctx.mark(_WITHDRAWAL, one.id, to=0)

    def _fall_back(self, ctx: Context, who: Character, progress: int) -> None:
        ctx.mark(_WITHDRAWAL, who.id, to=progress + 1)
        ctx.announce(LeftTheFight(who.who) if progress == self.withdraw_turns else FellBack(who.who))

    def spoil_withdrawal(self, ctx: Context, who: Character) -> bool:
        spoiled = 1 < ctx.marked(_WITHDRAWAL, who.id) <= self.withdraw_turns
        if spoiled:
            ctx.mark(_WITHDRAWAL, who.id)
            ctx.announce(WithdrawalSpoiled(who.who))
        return spoiled

    def withdrawal(self, encounter: Encounter, who: Character) -> Literal["", "withdrawing", "withdrawn"]:
        progress = _WITHDRAWAL.in_encounter(encounter, who.id)
        return "" if not progress else "withdrawing" if progress <= self.withdraw_turns else "withdrawn"

    def engaged(self, encounter: Encounter, party: list[Character]) -> list[Character]:
        if not encounter.tallies:  # Nobody has begun to withdraw.
            return party
        return [one for one in party if _WITHDRAWAL.in_encounter(encounter, one.id) <= self.withdraw_turns]

    def _act(self, ctx: Context, encounter: Encounter, actor: Character, luck: bool) -> None:
        if not actor.able:
            return
        if actor.is_foe:
            if target := self.target_of(ctx, actor, self.engaged(encounter, ctx.state.party.living())):
                self._melee(ctx, actor, target, luck)
        elif progress := ctx.marked(_WITHDRAWAL, actor.id):
            if progress <= self.withdraw_turns:
                self._fall_back(ctx, actor, progress)
        elif (foe := target_for(encounter, actor)) and not ctx.rules.light.forbids(ctx.state, actor, "attack"):
            self._melee(ctx, actor, foe, luck)

    def _melee(self, ctx: Context, attacker: Character, defender: Character, luck: bool) -> None:
        dice, attack = self._strike(ctx, attacker)
        defence = self._strike(ctx, defender, "defend")[1]
        ctx.announce(BlowsExchanged(attacker.who, attack, defender.who, defence, dice // 2 if dice in (2, 12) else 0))
        if dice == 12 or (dice != 2 and attack > defence):
            ticks.earn(ctx, attacker, _weapon_skill(attacker))
            self._wound(ctx, attacker, defender, luck, mighty=dice == 12)
        elif defender.able and (dice == 2 or defence > attack):
            ticks.earn(ctx, defender, _weapon_skill(defender))
            self._wound(ctx, defender, attacker, luck, fumble=dice == 2)
        elif not (luck and attack == defence and self._wins_tie(ctx, attacker, defender)):
            ctx.announce(Clashed(attacker.who, defender.who))

    def _wins_tie(self, ctx: Context, attacker: Character, defender: Character) -> bool:
        hero, foe = (defender, attacker) if attacker.is_foe else (attacker, defender)
        if not (self.luck_wins_ties and hero.able and self._is_lucky(ctx, hero)):
            return False
        ctx.announce(TieWon(hero.who))
        self._wound(ctx, hero, foe, luck=False)
        return True

    def _is_lucky(self, ctx: Context, who: Character) -> bool:
        return "luck" in who.figures and Luck(False).attempt(ctx, who, CheckRequest("luck", "fight.melee"))

    def _strike(self, ctx: Context, who: Character, aim: RollAim = "") -> tuple[int, int]:
        rank = who.skills.get(_weapon_skill(who), 0) if who.skills else 0
        modifiers = [("Skill", who.figures.get("skill", 0) + rank), *ctx.penalties(who, "attack")]
        dice = ctx.roll("2d6", RollReason("attack", "fight.melee", aim=aim), who, modifiers)
        return dice, dice + total_of(modifiers)

    def _wound(
        self,
        ctx: Context,
        winner: Character,
        loser: Character,
        luck: bool,
        *,
        mighty: bool = False,
        fumble: bool = False,
    ) -> None:
        lucky = luck and self._is_lucky(ctx, winner)
        changes = (("armour", -loser.figures.get("armour", 0)), ("a fumble", int(fumble)), ("Luck", 2 if lucky else 0))
        modifiers = [change for change in changes if change[1]] + ctx.penalties(winner, "damage")
        column = ctx.roll("d6", RollReason("damage", "fight.melee"), winner, modifiers) + total_of(modifiers)
        row = winner.damage_row or self.weapons.get(winner.weapon.lower()) or self.weapons.get(self.unarmed, (1,))
        damage = row[min(max(column, 1), len(row)) - 1] * (2 if mighty else 1)
        land_blow(ctx, winner, loser, damage)
        self.spoil_withdrawal(ctx, loser)

    def needs(self) -> tuple[str, ...]:
        return ("skill", "stamina")

    def explain(self) -> RuleTexts:
        tokens = f"{self.tokens} tokens a character, {self.hireling_tokens} a hireling"
        yield "fight.stack", f"The stack holds {tokens}, the enemies' Initiative and End of Round. Draw blind."
        yield "fight.melee", "Roll versus, and the winner reads a d6, less armour, on their weapon's row."
        yield "fight.melee", "An attacker's double 6 wins and doubles the damage. A double 1 loses and adds 1."
        yield "fight.melee", "In a fight with Luck, a winner Tests their Luck to add 2."
        if self.luck_wins_ties:
            yield "fight.melee", "A Luck test also wins a tie."
        if self.melee_holds:
            yield "fight.withdraw", "Once a round has been fought, nobody can leave but by withdrawing."
        turns = count(self.withdraw_turns, "combat turn")
        yield "fight.withdraw", f"Withdrawing takes {turns}. Being injured or blocked means starting again."
        yield "fight.attacks", "A monster with several attacks, and no Initiative of its own, has a token for each."
        yield from super().explain()


def _weapon_skill(who: Character) -> str:
    weapon = who.weapon.lower()
    return f"{weapon} fighting" if f"{weapon} fighting" in who.skills else weapon
