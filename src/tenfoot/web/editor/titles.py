"""What a folded part says of itself."""

from msgspec import Struct
from msgspec.structs import astuple

from tenfoot.formats.tables.ranges import RollRange
from tenfoot.model.dungeon import Faction, Feature, Hazard, Item, Level, Occupants, Passage, Trap
from tenfoot.model.edits import Address
from tenfoot.model.effects import ChoiceWay, Effect, name_of
from tenfoot.model.monsters import Attack, Group, Monster, Power
from tenfoot.model.tables import Row, Table
from tenfoot.views.phrasing import figure_name
from tenfoot.views.stat_block import attack_text
from tenfoot.views.suggestions import group_marks, group_title
from tenfoot.words import capital, count


def title_and_detail(part: Struct, at: Address, room: str) -> tuple[str, str]:
    """A passage is described from the `room` that is shown."""
    title, *details = _facts(part, at, room)
    return capital(str(title)), ", ".join(str(detail) for detail in details if detail)


def row_words(row: Row) -> str:
    return " ".join(row.text.split()) or ", ".join(map(group_title, row.groups)) or "…"


def _facts(part: Struct, at: Address, room: str) -> tuple[object, ...]:
    """Its title, and then its details. One that does not apply is false."""
    match part:
        case Group():
            marks = group_marks(part) if isinstance(part, Occupants) else ()
            return group_title(part), part.leader, *marks, part.stats and _figures(part.stats)
        case Item():
            worth, coins = part.value and f"worth {part.value:,}", part.coins and f"{part.coins:,} coins"
            return part.name, worth, coins, part.hidden and "hidden", part.trap and "trapped"
        case Trap():
            return part.name, part.stock != part.name and part.stock, part.effect and part.effect.damage
        case Feature() | Power():
            return part.name, f"on {part.on}", *map(name_of, part.effects)
        case Passage():
            here = room or part.start
            title = f"{part.kind}{'' if room else f' from {here}'} to {part.beyond(here)}"
            states = {"secret": part.secret, "locked": part.locked, "stuck": part.stuck, "trapped": part.trap}
            return title, part.side_from(here), *(state for state, holds in states.items() if holds)
        case Monster():
            return part.name or (at[-1] if at[0] == "monsters" else "figures"), _figures(part)
        case Attack():
            return (attack_text(part) or "attack",)
        case Table():
            return part.name or at[-1], part.dice, count(len(part.rows), "row")
        case Row():
            return f"{RollRange(part.min, part.max)}: {row_words(part)}", *map(group_title, part.groups)
        case Level():
            return f"level {part.number}", part.name
        case Faction():
            return at[-1], part.temper
        case ChoiceWay():
            return part.name, *map(name_of, part.effects)
        case Hazard():
            return part.text, part.damage
    assert isinstance(part, Effect)
    return name_of(part), next((value for value in astuple(part) if isinstance(value, str)), "")


def _figures(monster: Monster) -> str:
    figures = (f"{figure_name(name)} {number}" for name, number in monster.figures.items())
    return ", ".join(filter(None, (f"level {monster.level}" if monster.level else "", *figures, monster.damage)))
