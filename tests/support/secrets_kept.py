"""Dungeons that differ only in their secrets."""

SHOWINGS = ("found", "trap_fired", "tell", "cue")


def without_secrets(dungeon):
    """No traps, hidden things, secret doors, sleepers or notes, and other numbers on the rooms."""

    def renumbered(room):
        return room if room == "outside" else f"9{room}"

    def less(thing, *keys):
        return {key: value for key, value in thing.items() if key not in keys}

    def plain(part):
        """With no effect that shows a secret, and with the new numbers in those that are left."""
        part = part | {key: renumbered(part[key]) for key in part.keys() & {"room"}}
        kept = [plain(effect) for effect in part.get("effects", []) if effect["do"] not in ("reveal", "wake")]
        return part | {"effects": kept} if "effects" in part else part

    def is_to_be_found(feature):
        return feature.get("hidden") and feature.get("on", "use") in ("use", "examine", "search")

    def awake(groups):
        return [plain(one) for one in (groups if isinstance(groups, list) else [groups]) if not one.get("asleep")]

    rooms = [
        less(room, "trap", "note")
        | {"id": renumbered(room["id"])}
        | {"item": [plain(less(item, "trap")) for item in room.get("item", []) if not item.get("hidden")]}
        | {"feature": [plain(feature) for feature in room.get("feature", []) if not is_to_be_found(feature)]}
        | {"occupants": awake(room.get("occupants", []))}
        for room in dungeon["room"]
    ]
    passages = [
        less(way, "trap") | {key: renumbered(way[key]) for key in ("from", "to", "barred") if key in way}
        for way in dungeon["passage"]
        if not way.get("secret")
    ]
    tables = {
        name: table | {"rows": [row | {k: renumbered(row[k]) for k in row.keys() & {"lair"}} for row in table["rows"]]}
        for name, table in dungeon["tables"].items()
    }
    start = {key: renumbered(dungeon[key]) for key in dungeon.keys() & {"start"}}
    return less(dungeon, "story") | start | {"room": rooms, "passage": passages, "tables": tables}


def with_secrets_at_the_door(dungeon):
    """The first room gets one of each, so that even a short game passes close by them."""
    first = dungeon["room"][0]
    first = first | {
        "trap": [{"name": "gas", "stock": "poison gas"}],
        "item": [*first.get("item", []), {"name": "purse", "hidden": True, "coins": 5}],
    }
    door = {"from": first["id"], "to": "cellar", "side": "north", "secret": True}
    return dungeon | {"room": [first, {"id": "cellar"}, *dungeon["room"][1:]], "passage": [door, *dungeon["passage"]]}


def shows_a_secret(*outcomes):
    """Whether they differ, and the first thing to differ is a secret showing itself."""
    told = [[] if isinstance(outcome, str) else outcome for outcome in outcomes]
    at = next((n for n, pair in enumerate(zip(*told, strict=False)) if pair[0] != pair[1]), min(map(len, told)))
    return any(entry.type in SHOWINGS for entries in told for entry in entries[at : at + 1])
