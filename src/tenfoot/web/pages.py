"""Draws pages. A live page is made of parts, so that a change sends only those that it touched."""

from functools import cache, lru_cache
from typing import Any, get_args
from zlib import crc32

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from tenfoot.formats.details import PARTS, details_of
from tenfoot.model.coins import by_kind, by_metal, gold_in_words
from tenfoot.model.dungeon import Side
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.playtest.bot.styles import STYLES
from tenfoot.playtest.dungeon_playtest import EVENING
from tenfoot.playtest.metrics import CHIEF_METRICS, METRICS
from tenfoot.playtest.planning import MOST_TURNS
from tenfoot.rulesets.amending import AS_IT_WAS
from tenfoot.rulesets.kept import LONGEST_TITLE
from tenfoot.rulesets.layers import BUILT_IN, MOVED_UP, TAKEN_OUT
from tenfoot.views.declarations import title_of_task
from tenfoot.views.offers.offer import thing_title
from tenfoot.views.phrasing import days_and_hours, duration
from tenfoot.views.room_links import Run
from tenfoot.views.sites import restocking_in_brief
from tenfoot.views.story import Beat, Sentence, sentences_of, with_quiet_turns_joined
from tenfoot.views.templating import templates_of
from tenfoot.views.text import whereabouts, wounds_of
from tenfoot.views.upcoming import HORIZON
from tenfoot.views.wording.table import roll_words
from tenfoot.views.wording.templates import Known
from tenfoot.web.controls import HOTKEYS, as_sent, in_a_row, needs_its_words
from tenfoot.web.playtests.work import MOST_RUNS
from tenfoot.web.screen_model import ScreenModel, Seat
from tenfoot.words import capital, count

Frame = dict[str, Markup]
"""The HTML of each part of a screen, by the part's name."""

_WATCHING = ("game", "clock", "burning", "strip", "alert", "place", "party", "story", "levels")
_PLAYING = (
    *_WATCHING, "history", "next", "town", "actions", "menus", "together", "who", "lights", "roster", "downloads",
    "sites",
    "session",
)  # fmt: skip
_PARTS: dict[Seat, tuple[str, ...]] = {
    "players": (*_WATCHING, "choosing"),
    "character": (*_WATCHING, "choosing", "own_name", "own_turn", "own_sheet"),
    "solo": _PLAYING,
    "referee": (*_PLAYING, "sharing", "dice", "details", "placing", "restocking", "calendar", "seats", "declarations"),
    "rules": ("settings",),
}


def render(template: str, **context: Any) -> Markup:
    return Markup(_templates().get_template(f"{template}.html").render(context))


def frame_of(seat: Seat, model: ScreenModel) -> Frame:
    frame = {part: render(f"parts/{part}", model=model, view=model.view) for part in _PARTS[seat]}
    if "levels" in frame:
        frame |= {"ground": Markup(model.drawing.ground), "marks": Markup(model.drawing.marks)}
    return frame | {"token": Markup(model.token)}


def _piece(template: str, **facts: Any) -> Markup:
    """A piece of a part that seldom changes. Its template sees only these facts, so it can be remembered by them."""
    return _remembered(template, msgspec.json.encode(facts))


@lru_cache(maxsize=1024)
def _remembered(template: str, facts: bytes) -> Markup:
    # The key lets a page keep what it has drawn. A line's number would count the referee's secret lines too.
    return render(template, key=crc32(facts), **msgspec.json.decode(facts))


def _told(model: ScreenModel) -> Markup:
    beats = with_quiet_turns_joined(model.story)
    return Markup().join(_beat(beat, model, overridable=beat is beats[-1] and beat.replayable) for beat in beats)


def _beat(beat: Beat, model: ScreenModel, *, overridable: bool) -> Markup:
    sentences = [_as_facts(sentence, model.runs_of(sentence.entry, beat)) for sentence in sentences_of(beat)]
    cited = {roll["rule"]: model.rule_texts.get(roll["rule"], "") for one in sentences for roll in one["rolls"]}
    return _piece("beat", sentences=sentences, rules=cited, overridable=overridable)


def _as_facts(sentence: Sentence, runs: tuple[Run, ...]) -> dict[str, Any]:
    entry = sentence.entry
    return {
        "type": entry.type,
        "secret": entry.secret,
        "words": entry.words,
        "runs": runs,
        "resting": entry.type == "turn" and entry.details["activity"] == "resting",
        "turns": sentence.turns,
        "edits": [one.details["summary"] for one in (*sentence.earlier_edits, entry) if sentence.earlier_edits],
        "rolls": [{**roll.entry.details, "secret": roll.entry.secret, "name": roll.name} for roll in sentence.rolls],
    }


def _sends(do: str, **fields: Any) -> Markup:
    """The attribute that gives a button or a form its order."""
    return Markup('data-order="{}"').format(as_sent({"do": do, **fields}))


def _posts(address: str, **fields: Any) -> Markup:
    """The attributes of a button or a form that asks for something which is no order."""
    return Markup('data-post="{}" data-body="{}"').format(address, as_sent(fields))


@cache
def _templates() -> Environment:
    templates = templates_of("tenfoot.web")
    templates.filters |= {"capital": capital, "of": count, "wounds": wounds_of}
    templates.filters |= {"sent": as_sent, "roll_words": lambda entry: roll_words(Known(entry))}
    templates.filters |= {"duration": duration, "whereabouts": whereabouts, "restocking_in_brief": restocking_in_brief}
    templates.filters["days_and_hours"] = days_and_hours
    templates.filters["in_a_row"] = in_a_row
    templates.filters["task_title"] = title_of_task
    templates.tests["needing_its_words"] = needs_its_words
    templates.filters["thing_title"] = lambda thing: thing_title(thing.kind, thing.name, found=thing.found)
    templates.globals.update(HORIZON=HORIZON, MINUTES_A_DAY=MINUTES_A_DAY, BUILT_IN=BUILT_IN, HOTKEYS=HOTKEYS)
    templates.globals.update(SIDES=get_args(Side), DETAILS={name: details_of(kind) for name, kind in PARTS.items()})
    templates.filters["coins_told"] = lambda treasure, coin: by_metal(by_kind(treasure.coins, treasure.metals), coin)
    templates.filters["in_coin"] = gold_in_words
    templates.globals.update(AS_IT_WAS=AS_IT_WAS, TAKEN_OUT=TAKEN_OUT, MOVED_UP=MOVED_UP, LONGEST_TITLE=LONGEST_TITLE)
    chief_metrics = {name: METRICS[name] for name in CHIEF_METRICS}
    templates.globals.update(STYLES=STYLES, MOST_RUNS=MOST_RUNS, CHIEF_METRICS=chief_metrics)
    templates.globals.update(METRICS=METRICS, EVENING=EVENING, MOST_TURNS=MOST_TURNS)
    templates.globals.update(piece=_piece, told=_told, sends=_sends, posts=_posts)
    return templates
