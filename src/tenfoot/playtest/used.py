"""Says what a playtest used, so that nobody takes its figures for those of another party or table."""

from collections.abc import Iterator, Mapping

from tenfoot.engine.bestiaries import names_in
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.monsters import Group, overlaid
from tenfoot.model.party import Character
from tenfoot.model.tables import Linked, Table
from tenfoot.playtest.delve import Plan, Variant
from tenfoot.procedures.encounters.bestiary import look_up
from tenfoot.procedures.encounters.tables import STOCK_TABLE, table_of_room
from tenfoot.procedures.time.light import fuel_for
from tenfoot.words import count, listing

_MOST_NAMED = 8
_DUNGEON_FROM = {
    "given": "",
    "crawl": ", as the crawl loaded it",
    "edited in the crawl": ", as edited in the crawl",
    "sample for want of a map": ". This is the sample, since the crawl has no map",
}


def what_was_used(plan: Plan) -> dict[str, list[str]]:
    """Sentences by subject. What the variants share is said once."""
    dungeon, variants = plan.dungeon, plan.variants
    title = f"{dungeon.title or 'Untitled'}, {count(len(dungeon.rooms), 'room')}"
    parties = {(one.name, one.level): one for one in variants}.values()
    rules = {one.name: one for one in variants}.values()
    lines = {
        "dungeon": [f"{title}{_DUNGEON_FROM[plan.provenance.dungeon]}."],
        "rules": [_rules(plan)],
        "party": [_party(plan, one) for one in parties],
        "wandering monsters": [_tables(plan, one) for one in rules],
        "monsters": [line for one in rules for line in _monsters(plan, one)],
        "length": [_length(plan)],
    }
    return {subject: list(dict.fromkeys(said)) for subject, said in lines.items() if said}


def _rules(plan: Plan) -> str:
    names, changed = listing(dict.fromkeys(one.name for one in plan.variants)), list(plan.provenance.changed)
    return f"{names}. Since it began, the crawl has changed {_some(changed)}." if changed else f"{names}."


def _party(plan: Plan, variant: Variant) -> str:
    whose = {"ready-made": "The ready-made party", "given": "The party given", "crawl": "The crawl's own, healed"}
    brought = f", brought to level {variant.level}" if variant.level else ""
    members = listing(_member(one, variant) for one in variant.party)
    fuels = dict.fromkeys(map(fuel_for, variant.rules.light.sources())) if variant.rules.light.tracked else {}
    held = {fuel: sum(one.gear.get(fuel, 0) for one in variant.party) for fuel in fuels}
    light = [count(n, "flask") + " of oil" if fuel == "oil" else count(n, fuel) for fuel, n in held.items() if n]
    line = f"{whose[variant.party_from]}{brought}: {members}"
    line += f", with {listing(light) or 'nothing to burn'}." if fuels else "."
    going = {one.name for one in variant.party}
    if variant.party_from == "ready-made" and plan.provenance.crawl:
        line += " The crawl has nobody alive with a sheet for these rules."
    elif variant.party_from == "crawl" and (left := [name for name in plan.provenance.members if name not in going]):
        line += f" Left out for want of a sheet: {listing(left)}."
    return line


def _member(one: Character, variant: Variant) -> str:
    sheet = variant.rules.sheet
    level = f"level {one.level}" if sheet.has_levels else ""
    what = " ".join(filter(None, (level, one.calling, "hireling" if one.hireling else "")))
    return f"{one.name} ({', '.join(filter(None, (what, f'{one.figures[sheet.health]} {sheet.health}')))})"


def _tables(plan: Plan, variant: Variant) -> str:
    start, own = plan.start(variant), [plan.table, *plan.tables.values()]
    stock = Linked(variant.rules.tables[STOCK_TABLE], variant.rules.tables)
    served: dict[str, int] = {}
    for room in plan.dungeon.rooms:
        linked = table_of_room(start, room)
        whose = "the rules'" if linked is None else "the referee's" if linked in own else "the dungeon's"
        title = f"{whose} {_table_title(linked or stock)}"
        served[title] = served.get(title, 0) + 1
    several = [f"{title} in {count(rooms, 'room')}" for title, rooms in served.items()]
    return f"From {_some(several) if several[1:] else next(iter(served))}."


def _table_title(linked: Linked) -> str:
    called = _called_by(linked.table, linked.calls)
    name = f'table "{linked.table.name}"' if linked.table.name else "table"
    return f"{name} (which calls {_some(called)})" if called else name


def _called_by(table: Table, tables: Mapping[str, Table]) -> list[str]:
    called = list(dict.fromkeys(name for row in table.rows for name in row.calls))
    return [f'"{tables[name].name or name}"' if name in tables else f'"{name}"' for name in called]


def _monsters(plan: Plan, variant: Variant) -> Iterator[str]:
    start = plan.start(variant)
    named = {*names_in((plan.dungeon, plan.table, plan.tables, variant.rules.tables))}
    kinds = (look_up(start, name) for name in named)
    borrowed = {kind.id for kind in kinds if kind.id in variant.monsters and not _has_its_own(plan.dungeon, kind.id)}
    if borrowed:
        yield f"From bestiaries: {_some(sorted(borrowed))}."
    groups: list[Group] = [group for room in plan.dungeon.rooms for group in room.groups]
    own_tables = [one for linked in (plan.table, *plan.tables.values()) if linked for one in _with_calls(linked)]
    groups += [
        one for table in (*plan.dungeon.tables.values(), *own_tables) for row in table.rows for one in row.groups
    ]
    monsters = ((one.monster, overlaid(look_up(start, one.monster).monster, one.stats)) for one in groups)
    if guessed := sorted({name for name, monster in monsters if not (monster.has_figures or monster.challenge)}):
        yield f"With no figures, and so as strong as their dungeon level: {_some(guessed)}."


def _has_its_own(dungeon: Dungeon, monster: str) -> bool:
    return monster in dungeon.monsters and dungeon.monsters[monster].has_figures


def _with_calls(linked: Linked) -> list[Table]:
    return [linked.table, *linked.calls.values()]


def _length(plan: Plan) -> str:
    turns = count(plan.turns, "turn") if plan.turns else ""
    if plan.expeditions == 1:
        return f"One evening, which stops after {turns}." if turns else "One expedition."
    home = f", turning for home after {turns}" if turns else ""
    return f"Up to {plan.expeditions} expeditions{home}, with rest and fresh supplies between them."


def _some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return listing([*names[:_MOST_NAMED], f"{rest:,} more"] if rest > 0 else names)
