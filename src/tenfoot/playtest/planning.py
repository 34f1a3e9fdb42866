"""Makes a playtest's plan from files or from a crawl, and refuses one that cannot be played."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import NamedTuple, TypedDict, Unpack

from msgspec.structs import replace

from tenfoot.crawl import Crawl, DungeonSource, Source, dungeon_meant, locked_game, name_or_path
from tenfoot.engine.bestiaries import monsters_in
from tenfoot.engine.game import Game
from tenfoot.engine.history import stored
from tenfoot.errors import Refused
from tenfoot.model.dungeon import Dungeon, Room
from tenfoot.model.party import Character
from tenfoot.model.renumbering import renumbered
from tenfoot.model.standing import file_ids, standing_dungeon
from tenfoot.model.tables import Linked
from tenfoot.playtest.bot.driver import as_refereed
from tenfoot.playtest.bot.player import Player
from tenfoot.playtest.bot.styles import Style, style_named
from tenfoot.playtest.delve import PartySource, Plan, Provenance, Variant
from tenfoot.playtest.exits_wanted import refuse_if_it_has_no_exits
from tenfoot.playtest.own_party import ready_to_set_out
from tenfoot.playtest.party_level import Levels, party_at, read_levels
from tenfoot.playtest.sweep import check_size, read_sweep
from tenfoot.prep.played_dungeon import played_dungeon
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.changes import differences_in_brief
from tenfoot.rulesets.coherence import missing_traps
from tenfoot.rulesets.loading import load_party, load_rules, with_setting
from tenfoot.rulesets.names import game_title
from tenfoot.store.dungeon_sources import dungeon_named
from tenfoot.store.library import Library

MOST_TURNS = 1000
MOST_EXPEDITIONS = 50

RulesSources = Source | Crawl | Sequence[Source | Crawl]
Styles = str | Player | Sequence[str | Player]


class PlayOptions(TypedDict, total=False):
    """How a plan is played, wherever it comes from."""

    seed: int
    style: Styles
    sweep: str | None
    turns: int | None
    level: Levels
    expeditions: int


class Contender(NamedTuple):
    """Some rules, and the party that plays under them."""

    name: str
    rules: Ruleset
    party: Sequence[Character] | Source | None = None
    """Its members, or a file of them. None is the rules' ready-made one."""
    party_from: PartySource = "given"


def read_plan(
    rules: RulesSources,
    *,
    dungeon: DungeonSource | None = None,
    party: Source | None = None,
    **options: Unpack[PlayOptions],
) -> Plan:
    """A crawl among the `rules` stands for its own, and supplies the dungeon and the party unless they are given."""
    sources = [rules] if isinstance(rules, str | PathLike | Crawl) else rules
    check_size(len(sources))
    named = [_rules_of(source) for source in sources]
    rulesets = dict(zip(_distinct(name for name, _ in named), (one for _, one in named), strict=True))
    loaded = None if dungeon is None else dungeon_named(dungeon_meant(dungeon))
    if crawl := next((source for source in sources if isinstance(source, Crawl)), None):
        with locked_game(crawl) as game:
            return plan_of_game(game, rulesets, dungeon=loaded, party=party, **options)
    sides = [Contender(name, one, party) for name, one in rulesets.items()]
    return make_plan(sides, loaded or dungeon_named("sample"), **options)


def plan_of_game(
    game: Game,
    rulesets: Mapping[str, Ruleset] | None = None,
    *,
    dungeon: Dungeon | None = None,
    party: Source | None = None,
    **options: Unpack[PlayOptions],
) -> Plan:
    """Of a crawl's own rules, dungeon, tables, monsters and party, but for any that are given.

    A crawl with no map gets the sample dungeon, and one with no sheets the rules' ready-made party.
    """
    state, atlas = game.state, game.atlas
    sides = []
    for name, rules in (rulesets or {rules_name(game): game.rules}).items():
        if party is None and (own := ready_to_set_out(state.party, rules.sheet)):
            sides.append(Contender(name, rules, own, "crawl"))
        else:
            sides.append(Contender(name, rules, party))
    changes = (
        differences_in_brief(game.setup.rules, game.rules) if any(one.rules == game.rules for one in sides) else []
    )
    provenance = Provenance(
        crawl=True,
        members=tuple(one.name for one in state.party.members if not one.dead),
        changed=tuple(change.setting.key for change in changes),
    )
    if dungeon or not atlas.rooms:
        # Only a table for the whole crawl means anything in another dungeon.
        table, tables = (None if dungeon else state.site.tables.get("", atlas.table)), {}
        provenance = replace(provenance, dungeon="given" if dungeon else "sample for want of a map")
        dungeon = dungeon or dungeon_named("sample")
    elif state.site.edited or state.site.rooms or state.site.passages:
        ids = file_ids(state, standing_dungeon(atlas, state, unseen_too=True))
        places = {f"room {old}": f"room {new}" for old, new in ids.items()}
        tables = {places.get(place, place): renumbered(one, ids) for place, one in state.site.tables.items()}
        dungeon, table = played_dungeon(atlas, state), renumbered(atlas.table, ids)
        provenance = replace(provenance, dungeon="edited in the crawl")
    else:
        dungeon, table, tables = atlas.dungeon, atlas.table, dict(state.site.tables)
        provenance = replace(provenance, dungeon="crawl")
    plan = _without_monsters(sides, dungeon, **options)
    return _with_monsters(replace(plan, table=table, tables=tables, provenance=provenance), game)


def rules_name(game: Game) -> str:
    """What a report calls the rules that are in force."""
    title = game_title(game.setup.rules)
    if game.rules == game.setup.rules:
        return title
    return "newer house rules" if title == "house rules" else "house rules"


def make_plan(
    sides: Sequence[Contender], dungeon: Dungeon, table: Linked | None = None, **options: Unpack[PlayOptions]
) -> Plan:
    """From values. Monsters are looked up in the user's library."""
    return _with_monsters(replace(_without_monsters(sides, dungeon, **options), table=table), None)


def _without_monsters(
    sides: Sequence[Contender],
    dungeon: Dungeon,
    *,
    seed: int = 0,
    style: Styles = "careful",
    sweep: str | None = None,
    turns: int | None = None,
    level: Levels = None,
    expeditions: int = 1,
) -> Plan:
    styles = _read_styles(style)
    levels = read_levels(level)
    key, values = ("", [""]) if sweep is None else read_sweep(sweep)
    if turns is not None and not 1 <= turns <= MOST_TURNS:
        raise Refused(f"Give from 1 to {MOST_TURNS:,} turns.", code="out_of_range")
    if not 1 <= expeditions <= MOST_EXPEDITIONS:
        raise Refused(f"Give from 1 to {MOST_EXPEDITIONS} expeditions.", code="out_of_range")
    if not (sides and styles):
        raise Refused("Name at least one ruleset and one style.", code="not_understood")
    check_size(len(sides) * len(values) * len(levels) * len(styles))
    if not dungeon.rooms:
        raise Refused(
            "A simulated party needs a map to explore, and this dungeon has no rooms. Load one that has.",
            code="needs_map",
        )
    refuse_if_it_has_no_exits(dungeon)
    variants: list[Variant] = []
    for side in sides:
        for value in values:
            rules, setting = (with_setting(side.rules, key, value), f"{key}={value}") if key else (side.rules, "")
            party = _members(side.party, rules)
            _must_be_playable(side.name, rules, party, dungeon)
            # The party is already loaded, and its file's path would mean nothing to a worker elsewhere.
            played = stored(as_refereed(replace(rules, sheet=replace(rules.sheet, party="none"))))
            source = "ready-made" if side.party is None else side.party_from
            for number in levels:
                members = tuple(party) if number is None else party_at(number, party, rules, side.name)
                variants += (
                    Variant(side.name, played, members, one, setting, number, source, player=player)
                    for one, player in styles
                )
    # With no referee, what is entered is all that there is.
    dungeon = replace(dungeon, partial=False, rooms=tuple(map(_with_none_hidden, dungeon.rooms)))
    return Plan(tuple(variants), dungeon, None, seed, turns, expeditions)


def _with_none_hidden(room: Room) -> Room:
    """No referee will reveal hidden monsters, so they lie in wait. Nor will one wake sleepers."""
    if any(group.solo_wakes for group in room.groups):
        woken = (replace(one, asleep=False, noise_wakes=False) if one.solo_wakes else one for one in room.groups)
        room = room.with_groups(*woken)
    if not any(group.hidden for group in room.groups):
        return room
    return room.with_groups(*(replace(one, hidden=False, ambush=one.ambush or one.hidden) for one in room.groups))


def _read_styles(style: Styles) -> list[tuple[Style, Player | None]]:
    """Each with the program that has the first say in it, if any."""
    styles: list[tuple[Style, Player | None]] = []
    for one in [style] if isinstance(style, str | Player) else style:
        if isinstance(one, Player):
            *_, name = _distinct([*(taken.name for taken, _ in styles), one.name])
            styles.append((replace(style_named(one.style), name=name, has_player=True), one))
        elif (style_named(one), None) not in styles:
            styles.append((style_named(one), None))
    return styles


def _must_be_playable(name: str, rules: Ruleset, party: Sequence[Character], dungeon: Dungeon) -> None:
    if missing := [f"{name}: {problem}" for problem in missing_traps(rules, dungeon)]:
        raise Refused("\n".join(missing), code="bad_rules")
    if not party or not all(map(rules.sheet.holds, party)):
        raise Refused(
            f"{name}: a simulated party needs {rules.sheet.health} on every sheet. Give it a party file.",
            code="on_paper",
        )


def _with_monsters(plan: Plan, game: Game | None) -> Plan:
    """Bestiaries are read here, so that a worker on another machine meets the same monsters."""
    indexes = game.bestiaries() if game else Library().bestiaries().indexes
    kept = game.state.table.monsters if game else {}
    named = (plan.dungeon, plan.table, plan.tables)
    variants = (replace(one, monsters=monsters_in(indexes, one.rules, named) | kept) for one in plan.variants)
    return replace(plan, variants=tuple(variants))


def _rules_of(source: Source | Crawl) -> tuple[str, Ruleset]:
    if isinstance(source, Crawl):
        with locked_game(source) as game:
            return rules_name(game), game.rules
    rules = load_rules(name_or_path(source))
    return rules.name, rules


def _members(party: Sequence[Character] | Source | None, rules: Ruleset) -> Sequence[Character]:
    if party is None:
        return load_party(rules)
    return load_party(rules, name_or_path(party)) if isinstance(party, str | PathLike) else party


def _distinct(names: Iterable[str]) -> list[str]:
    """Two files in different folders may have one name."""
    taken: list[str] = []
    for name in names:
        choices = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
        taken.append(next(choice for choice in choices if choice not in taken))
    return taken
