"""All that has happened to the party and its dungeons. Only applying an event changes it."""

from tenfoot.model.state.campaign import FIRST_SITE, IdleSite, Journey, Site, site_number
from tenfoot.model.state.encounter import Encounter, MonsterGroup, Sign, SignKind
from tenfoot.model.state.party import Activity, Light, Loot, Pace, PartyState, Timer
from tenfoot.model.state.sessions import Sessions, SessionStart
from tenfoot.model.state.site import (
    Door,
    Obstacle,
    Refill,
    RememberedDoor,
    Restocking,
    Shutting,
    SiteState,
    door_as_written,
)
from tenfoot.model.state.table import Pending, TableState
from tenfoot.model.state.whole import MINUTES_A_DAY, State

__all__ = [
    "FIRST_SITE",
    "MINUTES_A_DAY",
    "Activity",
    "Door",
    "Encounter",
    "IdleSite",
    "Journey",
    "Light",
    "Loot",
    "MonsterGroup",
    "Obstacle",
    "Pace",
    "PartyState",
    "Pending",
    "Refill",
    "RememberedDoor",
    "Restocking",
    "SessionStart",
    "Sessions",
    "Shutting",
    "Sign",
    "SignKind",
    "Site",
    "SiteState",
    "State",
    "TableState",
    "Timer",
    "door_as_written",
    "site_number",
]  # fmt: skip
