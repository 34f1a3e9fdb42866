"""Which of several ways the party takes, where the rules have told it what each does."""

from collections.abc import Sequence

from tenfoot.model import effects as e
from tenfoot.playtest.bot.memory import Memory
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style

_TIRING = 4
_DISLIKE: dict[type[e.Effect], int] = {
    e.KillEffect: 100, e.HarmEffect: 6, e.ParalyseEffect: 6, e.SummonEffect: 6, e.AlarmEffect: 5, e.TireEffect: _TIRING,
    e.CheckEffect: 2, e.NoiseEffect: 2, e.SpendEffect: 2, e.LoseEffect: 2, e.DarkenEffect: 2, e.BurnEffect: 1,
    e.HealEffect: -2, e.RestoreEffect: -2, e.GiveEffect: -2,
}  # fmt: skip
"""Only their order matters. Any other effect is neither here nor there."""


def best_way(names: Sequence[str], known_rules: RulesKnowledge, memory: Memory, style: Style) -> int | None:
    """Its place among them. None if the rules do not describe them all, as they do not a dungeon's own."""
    if not all(name in known_rules.ways for name in names):
        return None
    memory.take_stock()

    def dislike(effect: e.Effect) -> int:
        if isinstance(effect, e.RestEffect):
            return -2 if _could_use_a_rest(known_rules, memory) else _TIRING + 1 if style.careless else 2
        if isinstance(effect, e.HungerEffect):
            eaten = len(memory.able) if effect.everyone else 1
            return 1 if memory.gear.get("provision", 0) >= eaten else _TIRING
        return _DISLIKE.get(type(effect), 0)

    return min(range(len(names)), key=lambda at: sum(map(dislike, known_rules.ways[names[at]])))


def _could_use_a_rest(known_rules: RulesKnowledge, memory: Memory) -> bool:
    rule = known_rules.rules.rest
    return memory.patient[0] < 1 or (rule.eases_fatigue and memory.fatigue > rule.floor)
