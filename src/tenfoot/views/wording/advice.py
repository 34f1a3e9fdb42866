"""What follows a sentence for someone who types their lines. A page has buttons, and leaves it out."""

from typing import Any

from msgspec import convert

from tenfoot.model.state import Obstacle
from tenfoot.procedures.doors.obstacles import obstacle_advice
from tenfoot.views.wording.templates import Wording


def _how_to_answer(f: Any) -> str:
    if f.ways:
        return f"({', '.join(f'{number}: {way}' for number, way in enumerate(f.ways, start=1))})"
    return "Type the total, or roll." if f.dice else "(yes or no)"


ADVICE: dict[str, Wording] = {
    "roll": "[{rule}]",
    "question": _how_to_answer,
    "door_held": lambda f: obstacle_advice(convert(f.obstacle, Obstacle)) if f.obstacle else "",
    "door_could_kill": 'To stop such damage at 1, say "set doors.spare_lives true".',
    "too_hasty": 'Say "pace careful" first.',
    "walk_skipped": 'To play it, say "undo", then "go out".',
    "how_to_return": 'To go back in, say "return", or "return after 3 days" to recover first.',
    "how_to_go_on": 'Afterwards, say "travel on" to go on with the journey, or "travel back" to turn back.',
    "restocking_proposed": lambda f: 'To accept it, say "restock". See "help restock".' if f.rooms or f.doors else "",
    "how_to_relight": 'Say "relight" for a fresh light, or "set light.relight true" to have it done.',
    "how_to_meet_signs": 'The party may "hide", move on, "seek" them out, or carry on.',
    "how_to_meet": 'Say talk, fight or flee. If you settle it on paper, say "end encounter".',
    "how_to_tend": 'To save them, someone must spend a turn on "tend {who}".',
    "table_not_rolled": 'To have it rolled, say "table stock".',
    "no_table_here": 'To name what is met, say "encounter 2 goblins".',
    "supplies_offered": 'Say "resupply" to take them.',
    "draught_offered": 'Say "tell".',
    "fires_if_there": lambda f: 'Name it, as in "spring blade".' if f.fires else "",
    "session_began": 'For the last one, say "recap".',
    "die_suggested": 'To do so, say "set {setting} {die}".',
}
"""By the event's tag."""
