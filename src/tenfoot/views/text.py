"""A view as plain text."""

from tenfoot.model.coins import sum_in_words
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.town.rules import Town
from tenfoot.views.phrasing import days_and_hours
from tenfoot.views.sites import journey_text
from tenfoot.views.view import CharacterView, ExitView, LightView, View
from tenfoot.words import capital, count, listing, sentence

_HEADLINE = ("hp", "grit", "stamina", "luck", "slots")


def status_line(view: View) -> str:
    """What matters most comes first, since a narrow terminal cuts off the end."""
    alarms = {"PAUSED": view.paused, "ALL DEAD": view.over, "ENCOUNTER": view.encounter, "DARK": not view.lit}
    alarms["outside"] = view.room is None
    # Past the first day, the time that has gone by would read as a second calendar.
    time = view.time if view.minutes < MINUTES_A_DAY else f"day {view.day}, {view.hour}"
    parts = [f"Turn {view.turn}", time, *(word for word, raised in alarms.items() if raised)]
    if view.session_minutes is not None:
        parts.append(f"{view.session_minutes} min to play")
    if view.next_check:
        parts.append(f"check in {view.next_check}")
    if view.rest_due is not None:
        parts.append(f"rest in {view.rest_due}" if view.rest_due > 0 else "REST DUE")
    parts += [_light(light) for light in view.lights if light.lit]
    parts += [f"{one.name} {one.value}" for one in view.counters[:4]]
    if view.feet_left != view.speed:
        parts.append(f"{view.feet_left}/{view.speed} ft")
    flags = {"pursued": view.pursued, "hunted": view.hunted, view.pace: view.pace != "normal"}
    return " | ".join(parts + [word for word, raised in flags.items() if raised])


def whereabouts(view: View) -> str:
    if view.journey:
        return journey_text(view.journey)
    return f"{'In' if view.place else 'Outside'} {view.site.title if view.site and view.sites[1:] else 'the dungeon'}"


def overview(view: View) -> str:
    lines = [f"{status_line(view)} | {view.rules}", f"It is day {view.day}, at {view.hour}."]
    if view.journey or len(view.sites) > 1:
        lines.append(f"{whereabouts(view)}.")
    if place := view.place:
        known_as = f" (the players' {place.label})" if place.label not in ("", view.room) and view.charted else ""
        lines += [f"{capital(place.title)}{known_as}. {sentence(place.text)}".strip()]
        if place.note:
            lines.append(f"  Note: {place.note}")
        features = [one.name if one.found else f"{one.name} (hidden)" for one in place.things if one.kind == "feature"]
        exits = [_exit(way) for way in place.exits]
        lists = {"Exits": exits, "Things": place.items, "Features": features, "Traps": place.traps}
        lists["Hidden monsters"] = place.hidden_monsters
        lines += [f"  {heading}: {'; '.join(things)}" for heading, things in lists.items() if things]
    lines += [_brief(one) for one in view.characters]
    doused = [_light(light) for light in view.lights if not light.lit]
    timers = [
        f"{timer.name} {days_and_hours(timer.minutes) if timer.minutes else timer.turns}" for timer in view.timers
    ]
    treasure = [count(view.coins, "coin"), *view.treasure] if view.coins else view.treasure
    burned = [count(number, fuel) for fuel, number in view.fuel_used.items()]
    counts = [f"{one.name} {one.value}" for one in view.counters]
    counts += [f"{sum(deck.left.values())} in the {deck.name}" for deck in view.decks]
    lists = {"Doused": doused, "Fuel used": burned, "Timers": timers, "Counts": counts, "Treasure": treasure}
    lines += [f"{heading}: {', '.join(things)}" for heading, things in lists.items() if things]
    if view.encounter:
        lines.append(f"{view.encounter.text} Their mood: {view.encounter.stance or 'unknown'}.")
        lines += [f"  {name}: {_figures(figures, {})}".rstrip(": ") for name, figures in view.encounter.foes.items()]
    if view.asking:
        ways = "".join(f"\n  {number}: {way}" for number, way in enumerate(view.asking.ways, start=1))
        lines.append(f"Waiting for an answer: {view.asking.text}{ways}")
    return "\n".join(lines)


def sheets(view: View) -> str:
    lines = []
    for one in view.characters:
        gear = [count(number, name) for name, number in one.gear.items()] + one.carrying
        ticks = listing(skill if tried else f"{skill} (not to be tried)" for skill, tried in one.ticks.items())
        figures = [_figures(one.figures, one.figure_labels), _figures(one.own_figures, {}), _figures(one.skills, {})]
        details = [*figures, ticks and f"ticks in {ticks}", listing(gear), *one.notes]
        details += [f"Private note {note.number}: {note.text}" for note in one.private_notes]
        lines += [_brief(one), *(f"  {detail}" for detail in details if detail)]
    return "\n".join(lines) or 'Nobody is in the party. Add someone with "add character NAME".'


def price_list(town: Town) -> str:
    prices = town.price_list()
    lines = (f"{count(number, gear)}: {sum_in_words(cost, town.coin)}" for gear, (cost, number) in prices.items())
    return "\n".join(lines) or "There is no price list."


def in_headline(one: CharacterView, figure: str) -> bool:
    return figure.removeprefix("max_") in (one.health_figure, *_HEADLINE)


def wounds_of(one: CharacterView) -> list[str]:
    """The figures that are below their full value, other than those always shown."""
    return [
        f"{one.figure_labels.get(key[4:], key[4:])} {one.figures[key[4:]]}/{full}"
        for key, full in one.figures.items()
        if key.startswith("max_") and not in_headline(one, key) and one.figures.get(key[4:], full) < full
    ]


def _exit(way: ExitView) -> str:
    details = ", ".join(filter(None, ("" if way.state == way.name else way.state, way.to and f"to {way.to}")))
    return f"{way.name} ({details})" if details else way.name


def _brief(one: CharacterView) -> str:
    role = ", ".join(filter(None, (one.calling, "hireling" if one.hireling else "")))
    headline = {key: value for key, value in one.figures.items() if in_headline(one, key)}
    health = _figures(headline, one.figure_labels)
    load = "" if one.slots_in_all is None else f"load {one.slots_filled}/{one.slots_in_all}"
    plain = [name for name in one.conditions if name not in one.modifiers]  # The others stand among the penalties.
    troubles = ["" if one.status == "well" else one.status.upper(), *wounds_of(one), *plain, *one.penalties]
    return (
        f"{one.name}{f' ({role})' if role else ''}: {', '.join(filter(None, (health, load, *troubles))) or 'on paper'}"
    )


def _figures(figures: dict[str, int], labels: dict[str, str]) -> str:
    def shown(name: str, value: int) -> str:
        label = labels.get(name) or name.replace("_", " ")
        return f"{label} {value}" + (f"/{figures[f'max_{name}']}" if f"max_{name}" in figures else "")

    return ", ".join(shown(name, value) for name, value in figures.items() if not name.startswith("max_"))


def _light(light: LightView) -> str:
    if light.minutes is not None:
        return f"{light.name}: {light.minutes} min"
    if light.turns is None and light.uses is not None:
        return f"{light.name}: {count(light.uses, 'use')}"
    return light.name if light.turns is None else f"{light.name}: {light.turns}"
