"""A fight in which every attack lands, and comes off Grit."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from tenfoot.model.events.notices.encounters import TooSlow
from tenfoot.model.fields import DiceText, about
from tenfoot.model.marks import Mark
from tenfoot.model.monsters import ATTRIBUTES, Attack, Monster
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.checks import AttributeDie, CheckRequest
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import RuleTexts, ruling
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import FIRST_DEATH, Fighting, armour_points, can_strike, fighters, land_blow
from tenfoot.procedures.fights.foes import leader_fell, rout, standing, target_for
from tenfoot.procedures.sheets.attributes import LADDER

_STOCK = {"grit": 3, "strength": 6, "dexterity": 6, "will": 6}

_DIE_FROM = (6, 10, 13, 16)
"""The scores out of 20 that are worth a d6, a d8, a d10 and a d12."""

_TO_ACT_FIRST = CheckRequest("save", "fight.round", aim="act first")
_TO_STAY = CheckRequest("morale", "fight.morale", secret=True)
_FIRST_WOUND = Mark("wound", known_to="referee", scope="encounter")


class ByGrit(Fighting, frozen=True, tag="grit"):
    """The party acts first, and every attack lands."""

    damage: Annotated[DiceText, ruling("The die of an attack that gives none.")] = "d6"
    doubt_in_lair: Annotated[bool, about("Whether it is in doubt who acts first in a lair or an ambush.")] = True

    reads = "grit"

    def converted(self, monster: Monster, usual: dict[str, int]) -> dict[str, int]:
        if (points := armour_points(monster)) is not None:
            usual["armour"] = points
        scores = {name: monster.figures[name] for name in ATTRIBUTES if name in monster.figures}
        if scores and "hp" in monster.figures:  # Beside such scores, hit points are what Grit is.
            usual["grit"] = monster.figures["hp"]
        return usual | {name: LADDER[1 + sum(score >= least for least in _DIE_FROM)] for name, score in scores.items()}

    def finish_sheet(self, ctx: Context, group: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        figures = _STOCK | figures
        # The monster may have been written for another game, where Strength is no die.
        dice = {name: _nearest_die(figures[name]) for name in ATTRIBUTES}
        return figures | dice | {"max_strength": dice["strength"]}

    def round(self, ctx: Context, encounter: Encounter, *, party_acts: bool, luck: bool) -> None:
        occupants = ctx.atlas.written(ctx.state, encounter.first)
        ambushed = self.doubt_in_lair and (encounter.in_lair or bool(occupants and occupants.ambush))
        in_doubt = encounter.round == 1 and (ambushed or encounter.party_surprised)
        attackers = fighters(ctx) if party_acts else []
        for one in attackers:
            if in_doubt and not AttributeDie("dexterity").attempt(ctx, one, _TO_ACT_FIRST):
                ctx.announce(TooSlow(one.who))
            elif (target := target_for(encounter, one)) and not ctx.rules.light.forbids(ctx.state, one, "attack"):
                self._attack(ctx, one, target, [Attack()])
        unbeaten = encounter.number
        self._test_morale(ctx, encounter)
        if unbeaten and not encounter.number:
            running.end(ctx, "routed")
        for foe in standing(encounter):
            if can_strike(encounter, foe) and (target := self.target_of(ctx, foe)):
                self._attack(ctx, foe, target, encounter.group_of(foe).monster.blows)

    def _attack(self, ctx: Context, attacker: Character, target: Character, attacks: Sequence[Attack]) -> None:
        """Of several attacks, only the best lands."""
        armour = target.figures.get("armour", 0)
        modifiers = ([("armour", -armour)] if armour else []) + ctx.penalties(attacker, "damage")
        blows: dict[int, str] = {}
        for attack in attacks:
            reason = RollReason("damage", "fight.round", label=attack.name)
            dice = attack.damage or attacker.damage or self.damage or "1"
            blows.setdefault(ctx.roll(dice, reason, attacker, modifiers), attack.name)
        rolled = max(blows)
        land_blow(ctx, attacker, target, max(0, rolled + total_of(modifiers)), blows[rolled])

    def _test_morale(self, ctx: Context, encounter: Encounter) -> None:
        left = standing(encounter)
        bereaved = len(left) < len(encounter.foes) and ctx.first_time(FIRST_DEATH)
        bereaved = leader_fell(ctx, encounter) or bereaved
        for foe in left:
            wounded = ctx.rules.sheet.lost(foe, "strength") > 0 and ctx.first_time(_FIRST_WOUND, foe.id)
            if (bereaved or wounded) and not AttributeDie("will").attempt(ctx, foe, _TO_STAY):
                rout(ctx, foe)

    def needs(self) -> tuple[str, ...]:
        return ("grit",)

    def explain(self) -> RuleTexts:
        yield "fight.round", "The party acts first. When that is in doubt, each needs a Dexterity save in round one."
        yield "fight.round", "An attack always lands: its die, less armour, comes off Grit."
        yield "fight.round", "Roll Strength's die above what is left over, or take a wound. Harm at zero kills."
        yield "fight.morale", "A creature makes a Will save at its first wound, and when its first companion falls."
        yield "fight.morale", "It makes another when a leader falls."
        yield "fight.attacks", "A monster with several attacks rolls them all, and the highest lands."
        yield from super().explain()


@lru_cache(maxsize=64)
def _nearest_die(figure: int) -> int:
    return min(LADDER[1:], key=lambda die: abs(die - figure))
