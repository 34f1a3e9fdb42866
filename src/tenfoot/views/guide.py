"""Help with the lines, and completion of a half-typed one."""

from tenfoot.engine.language.lines import verb_named
from tenfoot.engine.language.verbs import GROUPS, VERBS
from tenfoot.model.dungeon import WALLS
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.views.view import View

_ADDING = """\
add room [NUMBER] [SIDE] [NAME]
add door [SIDE | NAME] [stuck | locked | barred | portcullis | secret | thick | unbreakable | MATERIAL]...
         [needs TOOL] [to ROOM]
add trap STOCK [as NAME] [on THING | on DOOR]
add treasure N coins | THING [worth N] [hidden]
add monster [NUMBER] MONSTER in ROOM"""
_SKILLS = """\
set NAME rank SKILL N
  Give someone an Advanced Skill, in a game that has them, or change its rank.
  Example: set Ada rank locks 2
  Also: create Mote Awareness 2, Locks 1        Ada: test locks"""
_OWN_FIGURES = """\
set NAME own FIGURE N | none
  Give someone a figure of your own, such as renown, or take it off. Once it exists, "own" can be left out.
  Example: set Ada own renown 3"""
_SHARING = """\
Put a name first to say who acts, and ; between actions that share a turn:
  Ada: search traps; Bran: listen north        everyone: search walls
End a line with --roll FOR=TOTAL to fix a roll. Say "help VERB" for one verb."""
_DOOR_VERBS = ("open", "close", "listen", "force", "pick", "break", "bash", "unlock", "spike", "flee", "look")
_NAME_VERBS = (
    "award",
    "whisper",
    "harm",
    "heal",
    "give",
    "rename",
    "remove",
    "order",
    "condition",
    "cure",
    "tend",
    "block",
    "set",
)
_WORDS = {
    "pace": ["careful", "normal", "careless", "rushing"],
    "stealth": ["on", "off"],
    "dice": ["engine", "players", "all"],
    "end": ["encounter", "encounter won", "encounter peace", "session"],
    "add": ["character", "hireling", "room", "door", "trap", "treasure", "monster"],
    "light": ["torch", "lantern"],
    "return": ["after 3 days"],
    "help": [verb.name for group in GROUPS.values() for verb in group],
}


def help_text(topic: str = "", rules: Ruleset | None = None) -> str:
    actions = rules.actions if rules else {}
    if not topic:
        rows = [f"{title + ':':<21}{' '.join(verb.name for verb in verbs)}" for title, verbs in GROUPS.items()]
        rows += [f"{'These rules add:':<21}{', '.join(actions)}"] if actions else []
        return "\n".join([*rows, "", _SHARING])
    if (name := topic.lower().removeprefix("act ")) in actions and topic.lower() not in VERBS:
        return f"{_line_of(name)}{' [DOOR]' if actions[name].where == 'door' else ''}\n  {actions[name].text()}"
    if topic.lower().split()[-1] in ("skill", "skills", "rank", "ranks"):
        return _SKILLS
    verb = verb_named(topic.split()[0])
    others = verb.names.split()[1:]
    lines = [f"{verb.name} {verb.usage}".strip(), f"  {verb.does}", f"  Example: {verb.example}"]
    if others:
        lines.append(f"  Also: {', '.join(others)}")
    if more := {"add": _ADDING, "set": f"{_SKILLS}\n{_OWN_FIGURES}"}.get(verb.name):
        lines.append(more)
    return "\n".join(lines)


def _line_of(action: str) -> str:
    """A verb comes before an action that begins like it."""
    return f"act {action}" if any(verb.startswith(action.partition(" ")[0]) for verb in VERBS) else action


def completions(view: View, typed: str, rules: Ruleset) -> list[str]:
    """Whole lines that begin as typed. They are drawn from the view, and so keep its secrets."""
    cut = max(typed.rfind(";"), typed.rfind(":")) + 1
    rest = typed[cut:].lstrip()
    done = typed[: len(typed) - len(rest)]
    verb, space, words = rest.partition(" ")
    names = [one.name for one in view.characters]
    if not space:
        options = _WORDS["help"] + [f"{name}:" for name in names if not done.strip().endswith(":")]
        options += map(_line_of, rules.actions)
        if view.asking:
            options = [*([f"choose {way}" for way in view.asking.ways] or ["yes", "no"]), "undo", "note"]
        return [done + option for option in options if option.lower().startswith(verb.lower())]
    known = VERBS.get(verb.lower())
    options = _arguments(view, known.name, rules) if known else []
    return [f"{done}{verb} {option}" for option in options if option.lower().startswith(words.lower())]


def _arguments(view: View, verb: str, rules: Ruleset) -> list[str]:
    place = view.place
    exits = [way.name for way in place.exits if way.found] if place else []
    things = [thing for thing in place.things if thing.found] if place else []
    items, features, found = ([one.name for one in things if one.kind == kind] for kind in ("item", "feature", "trap"))
    running = [light.name for light in view.lights] + [timer.name for timer in view.timers]
    counters = [one.name for one in view.counters]
    if verb in _NAME_VERBS:
        return [one.name for one in view.characters] + ([*running, *exits, *counters] if verb == "set" else [])
    searches = ["traps", "treasure", "secrets", "walls", *(f"{side} wall" for side in WALLS), *items]
    traps = [*found, *rules.traps.stock]
    if verb in ("go", "run"):
        return [*exits, "back", "out", *view.explored]
    return {
        **_WORDS,
        **dict.fromkeys(_DOOR_VERBS, exits),
        **dict.fromkeys(("search", "examine"), searches),
        **dict.fromkeys(("douse", "cancel"), running),
        **dict.fromkeys(("spring", "pay"), traps),
        "read": view.explored,
        "visit": [*(site.title for site in view.sites if not site.present), "generated", "sample", "unmapped"],
        "travel": ["on", "back"] if view.journey else [],
        "restock": ["and return", "list", "none", "without"] if view.restocking else [],
        "take": items,
        "use": features,
        "drop": view.treasure,
        "disarm": found,
        "cast": list(rules.magic.spells),
        "act": list(rules.actions),
        "pace": list(rules.movement.paces) or _WORDS["pace"],
        "choose": view.asking.ways if view.asking else [],
        "reset": [*counters, *(deck.name for deck in view.decks)],
    }.get(verb, [])
