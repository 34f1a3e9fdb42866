"""A fight in which every attack lands, and comes off Grit."""

from typing import Annotated

from tenfoot.model.events.encounters import FoeFled
from tenfoot.model.events.notices.encounters import TooSlow
from tenfoot.model.fields import DiceText, about
from tenfoot.model.marks import Mark
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.checks import AttributeDie, CheckRequest
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import RuleTexts, ruling
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import FIRST_DEATH, Fighting, fighters, land_blow, standing
from tenfoot.procedures.sheets.attributes import ATTRIBUTES, LADDER

_STOCK = {"grit": 3, "strength": 6, "dexterity": 6, "will": 6}

_TO_ACT_FIRST = CheckRequest("save", "fight.round", aim="act first")
_FIRST_WOUND = Mark("wound", known_to="referee", scope="encounter")


class ByGrit(Fighting, frozen=True, tag="grit"):
    """The party acts first, and every attack lands."""

    damage: Annotated[DiceText, ruling("The die of an attack that gives none.")] = "d6"
    doubt_in_lair: Annotated[bool, about("Whether it is in doubt who acts first in a lair or an ambush.")] = True

    def finish_sheet(self, ctx: Context, group: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        figures = _STOCK | figures
        # The monster may have been written for another game, where Strength is no die.
        dice = {name: min(LADDER[1:], key=lambda die: abs(die - figures[name])) for name in ATTRIBUTES}
        return figures | dice | {"max_strength": dice["strength"]}

    def round(self, ctx: Context, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        occupants = ctx.room.occupants if encounter.first.home else None
        ambushed = self.doubt_in_lair and (encounter.in_lair or bool(occupants and occupants.ambush))
        in_doubt = encounter.round == 1 and (ambushed or encounter.party_surprised)
        attackers = fighters(ctx) if party_acts else []
        for one in attackers:
            if in_doubt and not AttributeDie("dexterity").attempt(ctx, one, _TO_ACT_FIRST):
                ctx.announce(TooSlow(one.who))
            elif standing(encounter) and not ctx.rules.light.forbids(ctx.state, one, "attack"):
                self._attack(ctx, one, standing(encounter)[0])
        unbeaten = encounter.number
        self._test_morale(ctx, encounter)
        if unbeaten and not encounter.number:
            running.end(ctx, "routed")
        for foe in standing(encounter):
            if target := self.target_of(ctx, foe):
                self._attack(ctx, foe, target)

    def _attack(self, ctx: Context, attacker: Character, target: Character) -> None:
        armour = target.figures.get("armour", 0)
        modifiers = ([("armour", -armour)] if armour else []) + ctx.penalties(attacker, "damage")
        rolled = ctx.roll(
            attacker.damage or self.damage or "1", RollReason("damage", "fight.round"), attacker, modifiers
        )
        land_blow(ctx, attacker, target, max(0, rolled + total_of(modifiers)))

    def _test_morale(self, ctx: Context, encounter: Encounter) -> None:
        left = standing(encounter)
        bereaved = len(left) < len(encounter.foes) and ctx.first_time(FIRST_DEATH)
        for foe in left:
            wounded = ctx.rules.sheet.lost(foe, "strength") > 0 and ctx.first_time(_FIRST_WOUND, foe.id)
            request = CheckRequest("morale", "fight.morale", secret=True)
            if (bereaved or wounded) and not AttributeDie("will").attempt(ctx, foe, request):
                ctx.emit(FoeFled(foe.who))

    def needs(self) -> tuple[str, ...]:
        return ("grit",)

    def explain(self) -> RuleTexts:
        yield "fight.round", "The party acts first. When that is in doubt, each needs a Dexterity save in round one."
        yield "fight.round", "An attack always lands: its die, less armour, comes off Grit."
        yield "fight.round", "Roll Strength's die above what is left over, or take a wound. Harm at zero kills."
        yield "fight.morale", "A creature makes a Will save at its first wound, and when its first companion falls."
        yield from super().explain()
