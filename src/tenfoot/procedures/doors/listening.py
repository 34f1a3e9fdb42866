"""Listening at doors."""

from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE, Room
from tenfoot.model.events.notices.exploring import DistantSoundIfThere, HeardIfThere, RoomSilent, SoundBlocked
from tenfoot.model.events.places import Listened
from tenfoot.model.fields import Turns, about
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Listen, SetDoor, Wait
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import ALWAYS, Check, CheckRequest
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Doing
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling, time_taken
from tenfoot.procedures.core.tries import Tries, describe_tries, note_try, tried
from tenfoot.procedures.doors.exits import door_meant
from tenfoot.procedures.doors.opening import CHANGES, SEEN_CHANGES
from tenfoot.procedures.senses import cues
from tenfoot.procedures.senses.noise import OVERHEARD, silenced, stirring
from tenfoot.words import count

_TRIED = Mark("listen", known_to="party")
_AGAIN_AT = Mark("listen at", known_to="party")
_AS_LAST_HEARD = (
    (CHANGES, Mark("listen since", known_to="referee")),
    (SEEN_CHANGES, Mark("listen since seen", known_to="party")),
)
"""Each count of a door's changes, with what it was when someone last listened there."""


class Listening(Settings, frozen=True):
    check: Annotated[Check, about("The roll to hear something.")] = ALWAYS
    takes_turn: Annotated[bool, ruling("Whether listening takes a turn.")] = True
    secret: Annotated[bool, about("Whether the roll is hidden from the players.")] = True
    tries: Annotated[Tries, about("How often one character may listen at one door.")] = "any"
    again_after: Annotated[
        Turns, about("Turns before someone may listen again at a door where something is new. 0 is at will.")
    ] = 0
    stillness: Annotated[bool, ruling("Whether a success reports ambushers and the undead as a stillness.")] = False
    easy_sounds: Annotated[bool, about("Whether even a failure reports what is easy to hear.")] = False
    needs_quiet: Annotated[bool, ruling("Whether listening is refused in a loud turn.")] = False

    def explain(self) -> RuleTexts:
        cost = time_taken(self.takes_turn)
        yield "doors.listen", f"Listening takes {cost} and {self.check}.{describe_tries(self.tries)}"
        if self.easy_sounds:
            yield "doors.listen", "Even a failure reports what is easy to hear."
        if self.needs_quiet:
            yield "doors.listen", "It cannot be done in the same turn as something loud."
        lurkers = "are heard as an unnatural stillness" if self.stillness else "are never heard"
        yield "doors.listen.silence", f"Ambushers, the undead and magical guardians {lurkers}."
        yield "doors.listen.blocked", "Nothing is heard through thick stone, or from a silenced room."
        if self.again_after:
            wait = count(self.again_after, "turn")
            yield "doors.listen.again", f"The same character may listen again after {wait}, if something has changed."


def listen(ctx: Context, order: Listen) -> None:
    rule = ctx.rules.listening
    if rule.needs_quiet and ctx.state.party.loud:
        raise Refused("Nobody can listen in the same turn as something loud.", code="too_loud", remedies=[Wait()])
    if order.around:
        _listen_around(ctx, choose(ctx, order.who))
        return
    way = door_meant(ctx, order)
    who = choose(ctx, order.who, rule.check.rating, lambda one: _objection(ctx, way, one))
    if rule.takes_turn:
        ctx.spend(who)
    _note(ctx, way, who)
    request = CheckRequest("listen", "doors.listen", rule.secret, roll_kind="listen", skill=order.skill)
    passed = rule.check.attempt(ctx, who, request)
    beyond = ctx.atlas.room(ctx.state, way.passage.beyond(ctx.state.site.room))
    if way.passage.thick or silenced(ctx, beyond) or silenced(ctx, ctx.room):
        ctx.emit(Listened(who.who, way.title, ""))
        ctx.tell_referee(SoundBlocked())
    elif not (ctx.atlas.charted(beyond.id) or beyond.occupants or beyond.sound or beyond.id == OUTSIDE):
        ctx.emit(Listened(who.who, way.title))
        ctx.verdict("heard", passed)
        ctx.tell_referee(HeardIfThere(passed, rule.easy_sounds, rule.stillness))
    else:
        heard = _heard(ctx, beyond, passed)
        ctx.emit(Listened(who.who, way.title, heard))
        if passed and not heard:
            ctx.tell_referee(RoomSilent())
        if heard and ctx.atlas.occupied(ctx.state, beyond) and (passed or heard != beyond.sound):
            ctx.mark(OVERHEARD, beyond.id)
    ctx.happen(Doing("listen", who))


def _heard(ctx: Context, room: Room, passed: bool) -> str:
    rule, sound = ctx.rules.listening, stirring(ctx, room, only_noisy=not passed)
    if not passed:
        return (sound or room.sound) if rule.easy_sounds else ""
    lurking = not sound and ctx.atlas.occupied(ctx.state, room)
    return "an unnatural stillness" if lurking and rule.stillness else sound or room.sound


def _listen_around(ctx: Context, who: Character) -> None:
    if not ctx.rules.cues.sound:
        raise Refused("These rules have no roll for distant sounds. Listen at a door.", code="not_in_rules")
    if ctx.charted:
        raise Refused(
            "A quiet party listens all round without being asked. Name an exit to listen at.", code="on_the_map"
        )
    caught = cues.catches_sound(ctx)
    ctx.verdict("heard", caught)
    ctx.emit(Listened(who.who, ""))
    ctx.tell_referee(DistantSoundIfThere(caught))


def _objection(ctx: Context, way: Exit, who: Character) -> Refused | None:
    rule, door = ctx.rules.listening, way.passage.id
    again_at = ctx.marked(_AGAIN_AT, door, who.id) if who.id else 0
    if ctx.state.turn < again_at:
        wait = count(again_at - ctx.state.turn, "turn")
        return Refused(f"{who.name} has listened at {way.title}, and may again in {wait}.", code="cannot_act")
    if again_at and all(ctx.marked(now, door) == ctx.marked(then, door, who.id) for now, then in _AS_LAST_HEARD):
        return Refused(
            f"Nothing has changed since {who.name} listened there.",
            code="cannot_act",
            typing=f'If it has, say "set {way.name} changed".',
            remedies=[SetDoor(way.name, "changed")],
        )
    return tried(ctx, _TRIED, door, who, rule.tries, f"listening at {way.title}")


def _note(ctx: Context, way: Exit, who: Character) -> None:
    rule, door = ctx.rules.listening, way.passage.id
    note_try(ctx, _TRIED, door, who, rule.tries)
    if rule.again_after:
        ctx.mark(_AGAIN_AT, door, who.id, to=ctx.state.turn + rule.again_after)
        for changes, then in _AS_LAST_HEARD:
            ctx.mark(then, door, who.id, to=ctx.marked(changes, door))
