"""The ways to find out whether a character succeeds. Any procedure can use any of them."""

from tenfoot.procedures.core.checks.base import BaseCheck, CheckRequest, Stakes, Step, step_for
from tenfoot.procedures.core.checks.chance import Chance
from tenfoot.procedures.core.checks.on_figures import Ability, Armour, AttributeDie, Difficulty, Save
from tenfoot.procedures.core.checks.skills import Luck, Skill
from tenfoot.procedures.core.checks.unrolled import Always, Judged, Never

__all__ = [
    "ALWAYS", "NEVER", "Ability", "Always", "Armour", "AttributeDie", "BaseCheck", "Chance", "Check", "CheckRequest",
    "Difficulty", "Judged", "Luck", "Never", "Save", "Skill", "Stakes", "Step", "step_for",
]  # fmt: skip

Check = Chance | Ability | Save | Difficulty | Armour | AttributeDie | Skill | Luck | Judged | Always | Never
NEVER = Never()
ALWAYS = Always()
