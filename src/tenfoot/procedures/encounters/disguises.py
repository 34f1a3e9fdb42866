"""What the party takes monsters for, and its learning what they are."""

from msgspec.structs import replace

from tenfoot.model.events.encounters import DisguiseSet, FoesRolled, Sighted
from tenfoot.model.monsters import as_disguise
from tenfoot.model.state import Encounter
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.encounters import foe_names


def disguise(ctx: Context, encounter: Encounter, place: int, words: str) -> None:
    """With no words, the group is known for what it is."""
    group = encounter.groups[place]
    ctx.emit(DisguiseSet(place, group.title, as_disguise(words)))
    if not group.unseen:
        _rename(ctx, encounter, place)
    if not (group.disguise or any(one.unseen for one in encounter.groups)):
        _tell(ctx, encounter)


def drop_all(ctx: Context, encounter: Encounter) -> None:
    for place, group in enumerate(encounter.groups):
        if group.disguise:
            disguise(ctx, encounter, place, "")


def show_unseen(ctx: Context) -> None:
    """The party learns what it met in the dark."""
    encounter = ctx.state.encounter
    if encounter and (unseen := [place for place, group in enumerate(encounter.groups) if group.unseen]):
        _tell(ctx, encounter)
        for place in unseen:
            _rename(ctx, encounter, place)


def _tell(ctx: Context, encounter: Encounter) -> None:
    ctx.emit(Sighted(groups=tuple(replace(group, unseen=False, foes=[]) for group in encounter.groups)))


def _rename(ctx: Context, encounter: Encounter, place: int) -> None:
    groups = list(encounter.groups)
    if (group := groups.pop(place)).foes:
        ctx.emit(FoesRolled(tuple(foe_names.renamed(group, groups)), place))
