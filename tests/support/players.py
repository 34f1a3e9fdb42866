"""Random play, for the property tests and the stored playthroughs."""

import random
from datetime import UTC, datetime, timedelta

from tenfoot import Refused

EVENING = datetime(2026, 1, 2, 19, 0, tzinfo=UTC)

_PLAYERS = """
go {exit}|go {exit}|go {exit}|go {exit}|go {exit}|go {exit}|go {exit}|go {room}|go|go back|go out|go 90 feet
go back 300 feet|go 40 feet hazardous|run {exit}|run|run 5 rooms|pace careful|pace careless|pace rushing|pace normal
wait|wait 7|rest|rest 2|sleep|eat|noise|hide|seek|stealth on|stealth off|spend praying|travel 8
open {exit}|close {exit}|force {exit}|force {exit}|force|force again|pick {exit}|break {exit}|bash {exit}
bash iron-bound|unlock {exit}|spike {exit}|listen {exit}|listen|listen around|look at {exit}|{name}: force with axe
search|search traps|search treasure|search secrets|search walls|search floor|search north wall|search {item}
search with luck|search traps again|everyone: search walls|examine|disarm|{name}: disarm|spring|pay
{name}: search traps; {name}: listen {exit}|take|take {item}|drop 10 coins|drop torch
relight|relight|light lantern|refill|douse|cast light|cast continual light|cast detect magic|cast find traps
cast knock on {exit}|cast dispel magic|cast cure light wounds|cast silence|cast web for 3 turns|timer song 4
return|return after 3 days|resupply|tend|test strength|test luck|order {name}|note hm|roll 2d6|create Edda
town 2 days|sell|share|buy 6 torches|{name}: buy rope|{name}: fetch 5 gp|{name}: kit 4 torches|stow|bury {name}
return after 7 days|travel on|travel back
"""
_USING = "use|use {feature}|use {feature}|{name}: use {feature}"
_OWN_RULES = "barricade {exit}|{name}: forage|pray|bluff|carouse|pace creeping|reset {counter}|set {counter} 2"
_MEETING = "talk|fight|fight on|fight on|fight with luck|flee|flee {exit}|flee dropping food|{name}: withdraw|withdraw"
_REFEREE = """
leave|check|alarm|encounter|encounter 2d4 goblins|spring blade|spring darts again|spring curse|disarm allowed
harm {name} 1d6|heal {name} 3 magic|give {name} 2 torches|condition {name} poisoned|cure {name}|take 500 coins
add hireling Pod|remove {name}|rename {name} to Zed|set {name} fatigue 3|set {name} alive|set {name} dead
set torch 1|set turn 50|set hunted off|set danger deadly|set room 3|set {exit} locked|set {exit} open|reveal|tell
timer doom 3 secret|cancel doom|add room north|add door east secret|add door west locked|add trap pit
add trap blade on chest|add treasure 200 coins hidden|add monster 2 orcs in {room}|dice players|dice all|dice engine
encounter 3 goblins and 1 ogre|encounter 1d2 bats and 1 warden and 1 bat|use lever
award 900|award {name} 2500|set {name} own renown 2|set {name} renown none|improve awareness
whisper {name} hush|{name}: carry 2 candles|{name}: amend 1
dice engine|set light.torch 3|table own|table stock|session 30 minutes|end session|roll wandering
pause|resume|set day 12|set hour 14:30|timer curse 30 days|set curse 2 days
visit sample in 2 days|visit unmapped Barrow|visit dungeon 1|restock|restock none|restock {room} with 2 orcs
"""
_REFEREE_MEETING = """
end encounter|end encounter won|end encounter peace|cancel encounter|set stance hostile|block {name}
encounter 2 goblins and 1 orc
"""


def _lines(*texts):
    return [line for text in texts for line in text.strip().replace("\n", "|").split("|")]


def choose_line(rng, view, *, referee):
    """A line that may or may not be allowed. It is chosen from the view alone."""
    if view.asking and view.asking.ways:
        return f"choose {rng.choice(view.asking.ways)}"
    if view.asking:
        return str(rng.choice([1, 2, 3, 4, 5, 6, 7, 8, 11, 12])) if view.asking.dice else rng.choice(["yes", "no"])
    if view.room is None and not view.encounter and rng.random() < 0.7:
        return "travel on" if view.journey else "return after 1 day"
    place = view.place
    features = [thing.name for thing in place.things if thing.kind == "feature"] if place else []
    if (view.counters or view.decks) and rng.random() < 0.15:
        lines = _lines(_OWN_RULES)
    elif view.encounter and rng.random() < 0.9:
        lines = _lines(_MEETING, _REFEREE_MEETING) if referee else _lines(_MEETING)
    elif features and rng.random() < 0.15:
        lines = _lines(_USING)
    else:
        lines = _lines(_REFEREE) if referee and rng.random() < 0.25 else _lines(_PLAYERS)
    blanks = {
        "{exit}": [way.name for way in place.exits] if place else [],
        "{item}": place.items if place else [],
        "{feature}": features,
        "{name}": [one.name for one in view.characters],
        "{counter}": [one.name for one in (*view.counters, *view.decks)],
        "{room}": view.explored,
    }
    line = rng.choice(lines)
    for blank, choices in blanks.items():
        while blank in line:
            line = line.replace(blank, rng.choice(choices or ["north"]), 1)
    return line


def attempt(crawl, line, role="referee", now=None):
    """The entries that a line gives, or the words of its refusal."""
    try:
        return crawl.do(line, role=role, now=now)
    except Refused as refusal:
        return str(refusal)


def random_play(crawl, seed, length):
    """Play as a referee, and give each line with its time and what came of it."""
    rng = random.Random(seed)
    for number in range(length):
        line, now = choose_line(rng, crawl.view(), referee=True), EVENING + timedelta(minutes=2 * number)
        yield line, now, attempt(crawl, line, now=now)
