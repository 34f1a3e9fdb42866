"""The closed list of guards: facts about the moment, on which a face, a timer, a way or an action may depend.

Each is something that the party knows, so what a guard decides can give no secret away.
"""

from typing import Annotated, Literal

from tenfoot.model.fields import about, limits

Guard = Literal[
    "resting", "moving", "rushing", "lingering", "dark", "loud", "pursued", "hazard", "encounter", "signs", "hurt",
    "tired", "new ground", "outside",
]  # fmt: skip
Guards = Annotated[tuple[Guard, ...], limits(max_length=12)]
Required = Annotated[Guards, about("What must all be so.")]
Barred = Annotated[Guards, about("What must not be so.")]

GUARD_MEANINGS: dict[Guard, str] = {
    "resting": "the turn is a rest",
    "moving": "the turn is a move",
    "rushing": "the party is rushing",
    "lingering": "the turn is spent in one place",
    "dark": "the party has no light",
    "loud": "the party has been loud this turn",
    "pursued": "the party is pursued",
    "hazard": "the ground is hazardous",
    "encounter": "there is an encounter",
    "signs": "there have been signs of something not yet met",
    "hurt": "someone is hurt",
    "tired": "someone has fatigue",
    "new ground": "the party has not been in this room before",
    "outside": "the party is outside",
}
