"""A room's key, for the referee to read before the party enters. It shows the room as it now stands."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.engine.edits_in_play import dungeon_to_edit
from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.coins import told
from tenfoot.model.dungeon import OUTSIDE, Feature, Item, Occupants, Passage, Room
from tenfoot.model.edits import RemovePart
from tenfoot.model.effects import name_of
from tenfoot.model.monsters import as_disguise
from tenfoot.model.orders import EditDungeon
from tenfoot.model.state import MonsterGroup
from tenfoot.model.state.site import group_key
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters import factions
from tenfoot.procedures.encounters.drawing import unrolled
from tenfoot.procedures.movement.routes import room_named
from tenfoot.views.book import BookPassage, must_be_referee, passages_of, section_with_words
from tenfoot.views.phrasing import exit_state, figure_name
from tenfoot.views.stat_block import stat_block_in_play
from tenfoot.views.suggestions import shown_suggestion
from tenfoot.views.wording.templates import joined
from tenfoot.words import capital, count, listing, plural, sentence


class KeyEntry(Struct, frozen=True):
    """A group of monsters, a thing, a feature, a trap or an exit."""

    title: str
    details: tuple[str, ...] = ()
    """Sentences."""
    tell: str = ""
    unfound: bool = False


class KeySuggestion(Struct, frozen=True):
    title: str
    words: str
    accept: EditDungeon | None
    dismiss: EditDungeon
    choices: tuple[tuple[str, EditDungeon], ...] = ()
    """The other places where a trap could go."""


class RoomKey(Struct, frozen=True):
    room: str
    """Its id."""
    title: str
    here: bool
    """Whether the party is in it."""
    text: str
    """What the party sees on entering."""
    note: str
    surroundings: tuple[str, ...]
    """Sentences on its ground, and on what can be heard, smelt or felt."""
    monsters: tuple[KeyEntry, ...]
    things: tuple[KeyEntry, ...]
    traps: tuple[KeyEntry, ...]
    exits: tuple[KeyEntry, ...]
    number: str
    """What the editor knows it by. Empty for a room off the map."""
    passages: tuple[BookPassage, ...]
    """Its note."""
    suggestions: tuple[KeySuggestion, ...]
    section: tuple[str, int] | None
    """The name and place of its section, if that has words of its own."""

    @property
    def own_text(self) -> str:
        """Its text, unless all of that is marked in its note."""
        marked = {passage.send.text for passage in self.passages if passage.aloud}
        return "" if marked.issuperset(self.text.split("\n\n")) else self.text

    @property
    def sections(self) -> dict[str, tuple[KeyEntry, ...]]:
        """Those that have anything in them, by heading."""
        parts = {"Monsters": self.monsters, "Things": self.things, "Traps": self.traps, "Exits": self.exits}
        return {heading: entries for heading, entries in parts.items() if entries}


def key_named(now: Situation, typed: str) -> RoomKey:
    """The key of a room as a line names it, or of the party's own."""
    must_be_referee(now)
    room = room_named(now, typed) if typed else now.state.site.room
    if room is None:
        raise Refused(f'There is no room "{typed}".', code="unknown_name")
    return room_key(now, room)


def room_key(now: Situation, room_id: str) -> RoomKey:
    must_be_referee(now)
    state, atlas = now.state, now.atlas
    if room_id not in atlas.room_ids(state):
        raise Refused(f'There is no room "{room_id}".', code="unknown_name")
    room = atlas.room(state, room_id)
    section = section_with_words(now, room.section)
    return RoomKey(
        room=room_id,
        title=atlas.title(state, room),
        here=room_id == state.site.room and not state.party.outside,
        text=room.text,
        note=room.note,
        surroundings=_surroundings(room),
        monsters=tuple(_monsters(now, room)),
        things=(*_things(now, room), *_features(now, room)),
        traps=tuple(_traps(now, room)),
        exits=tuple(_exit(now, room, way) for way in atlas.exits(state, room_id)),
        number=atlas.number(state, room_id),
        passages=passages_of(now, room.note, room),
        suggestions=tuple(_suggestions(now, room)),
        section=None if section is None else (room.section, section),
    )


def key_text(key: RoomKey) -> str:
    lines = [capital(key.title), sentence(key.text), key.note and f"Note: {key.note}", *key.surroundings]
    for heading, entries in key.sections.items():
        lines.append(f"{heading}:")
        for entry in entries:
            title = f"{capital(entry.title)}{' (unfound)' if entry.unfound else ''}."
            lines.append("  " + joined(title, *entry.details, entry.tell and f"Tell: {entry.tell}"))
    return "\n".join(filter(None, lines))


def _suggestions(now: Situation, room: Room) -> Iterator[KeySuggestion]:
    if not room.suggestions:
        return
    dungeon, number = dungeon_to_edit(now.atlas, now.state), now.atlas.number(now.state, room.id)
    for edited in (one for one in dungeon.rooms if one.id == number):
        for nth, one in enumerate(edited.suggestions):
            title, accept, choices = shown_suggestion(dungeon, edited, nth)
            dismiss = EditDungeon((RemovePart(("room", number, "suggestion", nth)),))
            others = tuple((label, EditDungeon((edit,))) for label, edit in choices)
            yield KeySuggestion(title, one.words, EditDungeon((accept,)) if accept else None, dismiss, others)


def _sentences(*parts: object) -> tuple[str, ...]:
    return tuple(sentence(str(part)) for part in parts if part)


def _surroundings(room: Room) -> tuple[str, ...]:
    hazard = room.hazard
    return _sentences(
        hazard and f"hazard: {hazard.text.rstrip('.')}{f' ({hazard.damage} damage)' if hazard.damage else ''}",
        room.silenced and "magic deadens all sound here",
        room.sound and f"sound: {room.sound}",
        room.smell and f"smell: {room.smell}",
        room.glow and f"light: {room.glow}",
        room.air and f"air: {room.air}",
    )


def _monsters(now: Situation, room: Room) -> Iterator[KeyEntry]:
    state, awake = now.state, now.atlas.awake(now.state, room)
    met = [group for group in state.encounter.groups if group.home == room.id] if state.encounter else []
    out = {group.nth for group in met}
    counted = [*met, *(group for group in state.site.occupants.get(room.id, ()) if group.nth not in out)]
    for group in counted:
        if group.number:
            mood = group.stance and f"their mood: {group.stance}"
            yield KeyEntry(group.title, _about(now, room, group, now.atlas.written(state, group), mood))
    for nth, written in enumerate(room.groups):
        if nth not in awake or not counted:
            yield _unmet(now, room, written, lost=state.site.losses.get(group_key(room.id, nth), 0), awake=nth in awake)


def _unmet(now: Situation, room: Room, written: Occupants, *, lost: int, awake: bool) -> KeyEntry:
    group = unrolled(now, written, room.level)
    several = f"{written.number} {group.monster.plural or plural(group.name)}"
    title = group.title if written.number == "1" else several + (group.leader and f" led by {group.leader}")
    temper = factions.temper_of(now, [replace(group, temper=written.temper)])
    group.disguise = as_disguise(written.disguise)
    noise = "a loud noise or " if written.noise_wakes else ""
    details = (
        lost and f"less {lost} killed abroad",
        not awake and written.asleep and f"they sleep until {noise}an effect wakes them",
        not awake and written.hidden and "they are hidden until you reveal them",
        written.ambush and "they lie in wait",
        written.doing and f"to be heard: {written.doing}",
        temper and f"their mood: {now.rules.meeting.stance_for(temper)}",
    )
    return KeyEntry(title, _about(now, room, group, written, *details), unfound=written.hidden and not awake)


def _about(
    now: Situation, room: Room, group: MonsterGroup, written: Occupants | None, *more: object
) -> tuple[str, ...]:
    block, faction = stat_block_in_play(now, group), now.atlas.dungeon.factions.get(group.faction.lower())
    health = now.rules.sheet.health
    sheets = [foe.figures for foe in group.foes if not foe.dead] or map(group.own_figures, range(len(group.hp)))
    left = [figures[health] for figures in sheets if health in figures]
    level = f"level {group.level}{' (a guess)' if group.guessed else ''}"
    return _sentences(
        f"{level}, {block.summary}{' (converted)' if block.converted else ''}",
        left and f"their {figure_name(health)}: {', '.join(map(str, left))}",
        *block.notes,
        room.lair and "this is their lair",
        group.faction and f"their faction: {group.faction}",
        faction and faction.text,
        group.disguise and f"their name for the players: {group.disguise}",
        *more,
        written and written.wants,
        written and _effects(written),
    )


def _effects(trigger: Feature | Item | Passage | Occupants) -> str:
    effects = listing(map(name_of, trigger.effects))
    return effects and f"its effects, on {trigger.on}: {effects}"


def _things(now: Situation, room: Room) -> Iterator[KeyEntry]:
    for key, item in now.atlas.items(now.state, room).items():
        held = [*told(item.coins, item.metals), *(count(number, gear) for gear, number in item.supplies.items())]
        details = _sentences(
            item.text,
            held and f"it holds {listing(held)}",
            item.value and f"it is worth {item.value:,}",
            item.key and f"it is a key to the {item.key} lock",
            item.bulky and "it is bulky",
            item.lore,
            _effects(item),
        )
        unfound = item.hidden and key not in now.state.site.found
        yield KeyEntry(item.name, details, sentence(item.tell) if unfound else "", unfound)


def _features(now: Situation, room: Room) -> Iterator[KeyEntry]:
    for key, feature in now.atlas.features(room).items():
        unfound = feature.hidden and key not in now.state.site.found
        tell = sentence(feature.tell) if unfound else ""
        yield KeyEntry(feature.name, _sentences(feature.text, _effects(feature)), tell, unfound)


def _traps(now: Situation, room: Room) -> Iterator[KeyEntry]:
    state, gone = now.state, now.state.site.gone
    guarded = {key: item.name for key, item in now.atlas.items_ever(state, room)}
    guarded |= {way.passage.id: way.noun for way in now.atlas.exits(state, room.id)}
    # Those on hidden things are here too, which the party could not yet set off.
    for set_trap, _ in now.atlas.traps_ever(state, room):
        if set_trap.id in gone or set_trap.guards in gone:
            continue
        trap, effect = set_trap.trap, now.rules.traps.effect(set_trap.trap)
        hits = "" if effect.hits in ("", "1") else f", {effect.hits} times"
        details = _sentences(
            trap.where and f"where: {trap.where}",
            effect.text,
            effect.damage and f"it deals {effect.damage} damage{hits}",
            effect.deadly and "a failed defence kills",
            effect.condition and f"it leaves its victim {effect.condition}",
            trap.chance is not None and f"it fires on {trap.chance}-in-6",
            trap.effects and f"its other effects: {listing(map(name_of, trap.effects))}",
        )
        title = f"{trap.name}, on the {guarded[set_trap.guards]}" if set_trap.guards else trap.name
        unfound = set_trap.id not in state.site.found
        yield KeyEntry(title, details, sentence(trap.tell) if unfound else "", unfound)


def _exit(now: Situation, room: Room, way: Exit) -> KeyEntry:
    passage, beyond = way.passage, way.passage.beyond(room.id)
    leads = "" if beyond == OUTSIDE else f", to {now.atlas.title(now.state, now.atlas.room(now.state, beyond))}"
    details = _sentences(
        passage.text,
        passage.material and f"it is {passage.material}",
        passage.thick and "nothing is heard through it",
        passage.tool and f"it takes a tool: {passage.tool}",
        passage.key and f"its lock is the {passage.key} lock",
        passage.wear,
        passage.draught and not way.known and "a draught comes through it",
        passage.one_way and "there is no way back",
        _effects(passage),
    )
    state = exit_state(replace(now.knowledge.exit(way), found=True))
    title = way.name if state == way.name else f"{way.name}: {state}"
    return KeyEntry(title + leads, details, "" if way.known else sentence(passage.tell), not way.known)
