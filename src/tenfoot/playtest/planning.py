"""Makes a playtest's plan from what a user names, and refuses one that cannot be played."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.crawl import DungeonSource, Source, dungeon_meant, name_or_path
from tenfoot.engine.history import stored
from tenfoot.errors import Refused
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.party import Character
from tenfoot.model.tables import Linked
from tenfoot.playtest.bot.driver import as_refereed
from tenfoot.playtest.bot.styles import style_named
from tenfoot.playtest.delve import Plan, Variant
from tenfoot.playtest.party_level import Levels, party_at, read_levels
from tenfoot.playtest.sweep import check_size, read_sweep
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.coherence import missing_traps
from tenfoot.rulesets.loading import load_party, load_rules, with_setting
from tenfoot.store.dungeon_sources import dungeon_named

MOST_TURNS = 1000
MOST_EXPEDITIONS = 50


class Contender(NamedTuple):
    """A variant, but for its level and its style."""

    name: str
    rules: Ruleset
    party: Sequence[Character]
    setting: str = ""


def read_plan(
    rules: Source | Sequence[Source],
    *,
    dungeon: DungeonSource,
    seed: int = 0,
    style: str | Sequence[str] = "careful",
    party: Source | None = None,
    sweep: str | None = None,
    turns: int | None = None,
    level: Levels = None,
    expeditions: int = 1,
) -> Plan:
    sources = [rules] if isinstance(rules, str | PathLike) else rules
    check_size(len(sources))
    loaded = [load_rules(name_or_path(source)) for source in sources]
    named = [(name, one, "") for name, one in zip(_distinct(one.name for one in loaded), loaded, strict=True)]
    if sweep is not None:
        key, values = read_sweep(sweep)
        check_size(len(named) * len(values))
        named = [
            (name, with_setting(base, key, value), f"{key}={value}") for name, base, _ in named for value in values
        ]
    source = None if party is None else name_or_path(party)
    sides = [Contender(name, one, load_party(one, source), setting) for name, one, setting in named]
    return make_plan(
        sides, dungeon_named(dungeon_meant(dungeon)), seed=seed, style=style, turns=turns, level=level,
        expeditions=expeditions,
    )  # fmt: skip


def make_plan(
    sides: Sequence[Contender],
    dungeon: Dungeon,
    *,
    table: Linked | None = None,
    seed: int,
    style: str | Sequence[str],
    turns: int | None,
    level: Levels,
    expeditions: int,
) -> Plan:
    styles = list(dict.fromkeys(map(style_named, [style] if isinstance(style, str) else style)))
    levels = read_levels(level)
    if turns is not None and not 1 <= turns <= MOST_TURNS:
        raise Refused(f"Give from 1 to {MOST_TURNS:,} turns.", code="out_of_range")
    if not 1 <= expeditions <= MOST_EXPEDITIONS:
        raise Refused(f"Give from 1 to {MOST_EXPEDITIONS} expeditions.", code="out_of_range")
    if not dungeon.rooms:
        raise Refused(
            "A simulated party needs a map to explore, and this dungeon has no rooms. Load one that has.",
            code="needs_map",
        )
    if dungeon.partial and not dungeon.passages and dungeon.rooms[1:]:
        raise Refused(
            "A simulated party needs exits to follow, and this key has none. Join its rooms in the editor first.",
            code="needs_map",
        )
    dungeon = replace(dungeon, partial=False)  # With no referee, what is entered is all that there is.
    if not (sides and styles):
        raise Refused("Name at least one ruleset and one style.", code="not_understood")
    check_size(len(sides) * len(levels) * len(styles))
    variants = []
    for name, rules, party, setting in sides:
        if missing := [f"{name}: {problem}" for problem in missing_traps(rules, dungeon)]:
            raise Refused("\n".join(missing), code="bad_rules")
        if not party or not all(map(rules.sheet.holds, party)):
            raise Refused(
                f"{name}: a simulated party needs {rules.sheet.health} on every sheet. Give it a party file.",
                code="on_paper",
            )
        # The party is already loaded, and its file's path would mean nothing to a worker elsewhere.
        played = stored(as_refereed(replace(rules, sheet=replace(rules.sheet, party="none"))))
        for number in levels:
            members = tuple(party) if number is None else party_at(number, party, rules, name)
            variants += [Variant(name, played, members, one, setting, number) for one in styles]
    return Plan(tuple(variants), dungeon, table, seed, turns, expeditions)


def _distinct(names: Iterable[str]) -> list[str]:
    """Two files in different folders may have one name."""
    taken: list[str] = []
    for name in names:
        choices = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
        taken.append(next(choice for choice in choices if choice not in taken))
    return taken
