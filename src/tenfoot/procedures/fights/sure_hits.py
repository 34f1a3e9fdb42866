"""A fight by sides in which every attack hits."""

from msgspec.structs import replace

from tenfoot.model.monsters import Attack, Monster
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.settings import FigureKind, RuleTexts
from tenfoot.procedures.fights.base import armour_points, land_blow
from tenfoot.procedures.fights.sides import BySides

_NEEDLESS = ("ac", "dac", "attack")


class BySureHits(BySides, frozen=True, tag="always hits"):
    """Each side acts in turn, and an attack rolls only its damage."""

    reads = "scores"

    def converts(self, monster: Monster) -> bool:
        return super().converts(monster) or any(name in monster.figures for name in ("ac", "dac", "grit", "skill"))

    def converted(self, monster: Monster, usual: dict[str, int]) -> dict[str, int]:
        """Hit points that were meant to be missed half the time would be too many, so they go by level."""
        if (points := armour_points(monster)) is not None:
            usual["armour"] = points
        kept = {"morale": "morale", "grit": "hp"}
        return usual | {name: monster.figures[printed] for printed, name in kept.items() if printed in monster.figures}

    def figures_for(self, group: MonsterGroup) -> dict[str, int]:
        return {name: value for name, value in super().figures_for(group).items() if name not in _NEEDLESS}

    def finish_sheet(self, ctx: Context, group: MonsterGroup, figures: dict[str, int]) -> dict[str, int]:
        if group.monster.block == "armour class":  # The hit points that its book lists for each are of that game too.
            figures = self.figures_for(group)
        return super().finish_sheet(ctx, replace(group, monster=replace(group.monster, hit_dice="")), figures)

    def strike(self, ctx: Context, encounter: Encounter, attacker: Character, attacks: list[Attack]) -> None:
        """Of several attacks, only the one that rolls highest lands."""
        if target := self.target_now(ctx, encounter, attacker):
            blows = [(self.roll_damage(ctx, attacker, target, attack), attack.name) for attack in attacks]
            land_blow(ctx, attacker, target, *max(blows, key=lambda blow: blow[0] or 0))

    def needs(self) -> tuple[str, ...]:
        return ()

    def needs_as(self) -> dict[str, FigureKind]:
        return {"strength": "score"}  # A monster is given no dice for its attributes.

    def explain_attacks(self) -> RuleTexts:
        yield "fight.round", f"An attack always hits, for {self.damage} unless given."
        yield "fight.attacks", "A monster with several attacks rolls them all, and the highest lands."
        yield (
            "monster.converted",
            "Armour class 13, 15 and 17 are 1, 2 and 3 points of armour, and hit points go by level.",
        )
