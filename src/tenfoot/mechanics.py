"""What another package needs in order to add a mechanic. docs/architecture.md has the contract."""

from tenfoot.model.events.notices.table import Said
from tenfoot.model.fields import about, limits
from tenfoot.model.marks import Mark
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts
from tenfoot.procedures.encounters.running import meet_wanderers
from tenfoot.procedures.fights.base import Fighting, land_blow
from tenfoot.procedures.movement.rates import Movement
from tenfoot.procedures.schedules.base import Schedule
from tenfoot.procedures.search.base import Searching
from tenfoot.procedures.sheets.base import Sheet

__all__ = [
    "Context", "Fighting", "Mark", "Movement", "RollReason", "RuleTexts", "Said", "Schedule", "Searching", "Sheet",
    "about", "land_blow", "limits", "meet_wanderers",
]  # fmt: skip
