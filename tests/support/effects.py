"""Small dungeons with features, for the tests of effects."""

from support.scripted import Scripted, two_rooms

VAULT = 'id = "vault"\nlocked = true'
ARCH = 'kind = "archway"'
SAYS = '{ do = "say", text = "Click." }'
OPENS = '{ do = "open", passage = "vault" }'


def feature(effects, on="use", *, name="lever", more=""):
    """It goes after a room's other keys."""
    return f'\n[[room.feature]]\nname = "{name}"\non = "{on}"\neffects = [{effects}]\n{more}\n'


def lever(effects, rules="old-school", *, here="", beyond="", door=VAULT, more="", **options):
    """The party stands by a lever. `more` goes at the end of the dungeon's file."""
    dungeon = two_rooms(here=here + feature(effects), beyond=beyond, door=door) + more
    return Scripted(rules, dungeon=dungeon, **options)


def third_room(keys="", door=None):
    """Room 3, which is east of room 2 if it is given a door."""
    passage = "" if door is None else f'[[passage]]\nfrom = "2"\nto = "3"\nside = "east"\nfeet = 10\n{door}\n'
    return f'\n[[room]]\nid = "3"\n{keys}\n{passage}'


def monster(name, *powers, keys=""):
    return f"\n[monsters.{name}]\nlevel = 1\n{keys}\npowers = [{', '.join(powers)}]\n"


def power(effects, on="hit", more=""):
    return f'{{ name = "trick", on = "{on}", {more} effects = [{effects}] }}'


def table_of(name, *rows):
    """Each row is the text of its keys, and they are equally likely."""
    written = ", ".join(f"{{ min = {n}, max = {n}, {row} }}" for n, row in enumerate(rows, start=1))
    return f'\n[tables.{name}]\ndice = "d{len(rows)}"\nrows = [{written}]\n'


def door_of(view, name="north"):
    return next(way for way in view.place.exits if way.name == name)


def notices(told, code):
    return [entry for entry in told if entry.details.get("code") == code]


def groups(table):
    return [(group.number, group.monster) for group in table.view.encounter.groups]
