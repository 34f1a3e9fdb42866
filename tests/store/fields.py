"""The names and omitted defaults of all that is stored, which no release may change."""

import msgspec
from msgspec import inspect as types

from tenfoot.engine.history import Setup
from tenfoot.model.dungeon import Dungeon
from tenfoot.procedures import registry
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.crawl_file import _record_decoder
from tenfoot.store.dungeon_file import ImportNotes
from tenfoot.store.library import KeptBestiary
from tenfoot.web.folder import Links
from tenfoot.web.playtests.kept import SavedReport
from tenfoot.web.seats.seating import PlayerSeat

IN_THE_DATA_FOLDER = (ImportNotes, KeptBestiary, Links, SavedReport, PlayerSeat)
OLD_NAMES = {"MonsterGroup": "Band", "Session": "Evening"}
"""Classes that have been renamed. No stored byte holds a class's name, but fields.json goes by them."""


def stored_fields():
    """Every field of every stored class, as tag.field, with the default that stands for it when it is left out."""
    fields, seen = {}, set()
    waiting = list(
        types.multi_type_info(
            [Setup, Dungeon, Ruleset, *registry.BUILT_IN, _record_decoder().type, *IN_THE_DATA_FOLDER]
        )
    )
    while waiting:
        shape = waiting.pop()
        if isinstance(shape, types.StructType):
            name = shape.tag or OLD_NAMES.get(shape.cls.__name__, shape.cls.__name__)
            name = f"do {name}" if shape.tag_field == "do" else name
            if shape.cls in seen:
                continue
            seen.add(shape.cls)
            fields[name] = None
            for field in shape.fields:
                omitted = shape.cls.__struct_config__.omit_defaults and field.default is not msgspec.NODEFAULT
                fields[f"{name}.{field.encode_name}"] = msgspec.json.encode(field.default).decode() if omitted else None
                waiting.append(field.type)
        else:
            waiting += getattr(shape, "types", ())
            waiting += [getattr(shape, part) for part in ("type", "item_type", "value_type") if hasattr(shape, part)]
    return fields


def changed_fields(promised):
    fields = stored_fields()
    # A field that was always stored may have gained a default, since no earlier file leaves it out.
    return {name for name, default in promised.items() if name not in fields or default not in (None, fields[name])}
