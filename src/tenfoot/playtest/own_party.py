"""A crawl's own party, made ready to set out again."""

from msgspec.structs import replace

from tenfoot.model.party import Character
from tenfoot.model.state import PartyState
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.time.light import fuel_for


def ready_to_set_out(party: PartyState, sheet: Sheet) -> list[Character]:
    """Those who are alive and have such a sheet: rested and healed, with their gear but none of their money."""
    going = [one for one in party.members if not one.dead and sheet.holds(one)]
    ids = {one.id: number for number, one in enumerate(going, start=1)}
    ready = [replace(_rested(one), id=0, employer=ids.get(one.employer, 0), coins=0, purse={}) for one in going]
    for light in party.lights:
        if ready and not light.magical:  # They will light another as they go in, so this one goes back in a pack.
            fuel = fuel_for(light.kind)
            bearer = max(ready, key=lambda one: one.kit.get(fuel, 0) - one.gear.get(fuel, 0))
            bearer.gear[fuel] = bearer.gear.get(fuel, 0) + 1
    return ready


def _rested(one: Character) -> Character:
    figures = {name: one.figures.get(f"max_{name}", value) for name, value in one.figures.items()}
    return replace(one.copy(), figures=figures, conditions={}, fatigue=0, down="", held="")
