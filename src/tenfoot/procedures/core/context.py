"""What a procedure is handed: the state to read, the dice to roll, and a way to say what happened."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.dice.notation import one_of, parse
from tenfoot.dice.sources import Bucketing, Question, Request, Source
from tenfoot.errors import Refused
from tenfoot.model.atlas import ANY_CONTENTS, Atlas
from tenfoot.model.causes import Cause
from tenfoot.model.effects import MAX_EFFECT_DEPTH, Effect
from tenfoot.model.events import Event
from tenfoot.model.events.base import Notice
from tenfoot.model.events.encounters import Tallied
from tenfoot.model.events.notices.table import EffectsCutShort
from tenfoot.model.events.table import Marked, Modifier, RollAim, Rolled
from tenfoot.model.marks import Mark
from tenfoot.model.party import Character, Who
from tenfoot.model.progress import Interruption, StopCause
from tenfoot.model.state import Activity, State
from tenfoot.model.tables import Row, Table, memory_key, rows_reached
from tenfoot.model.viewer import Viewer
from tenfoot.procedures.core.goals import goal_of
from tenfoot.procedures.core.moments import Moment
from tenfoot.procedures.core.other_sites import OtherSites
from tenfoot.procedures.core.situation import Rules, Situation

Purpose = Literal[
    "amount", "ask", "attack", "bait", "check", "create", "cue", "damage", "disarm", "distance", "draw", "encounter",
    "escape", "force", "heal", "hide", "hits", "hp", "initiative", "listen", "luck", "monster", "morale", "number",
    "oppose", "pick", "reaction", "roll", "save", "search", "sign", "stuck", "surprise", "table", "talk", "tell",
    "trigger", "loyalty", "turning", "improve", "restock",
]  # fmt: skip
RollKind = Literal["check", "listen", "attack", "damage", "save"]
"""The kinds of roll that a penalty can tell apart."""
Verdict = Literal["found", "heard", "tell", "success"]

HINTED = Mark("hint", known_to="referee", scope="crawl")
TIMES_ROLLED = Mark("rolled on", known_to="referee")
"""For a table with a memory."""

MAX_EFFECTS_A_STEP = 200


class RollReason(Struct, frozen=True, gc=False):
    """What a roll is for."""

    purpose: Purpose
    rule: str
    secret: bool = False
    subject: str = ""
    """Gives a secret its own sequence of rolls, so that it cannot disturb any other."""
    nth: int | None = None
    """Its place in that sequence, where even counting the rolls would let one secret shift another's."""
    label: str = ""
    """Which one it is, where the purpose does not say: a save, or a table."""

    scenery: bool = False
    """Whether its total changes nothing but words until the party next acts, so that odds need not try each."""
    aim: RollAim = ""
    """What the roller is trying to do, where the purpose would mislead or say too little."""
    results: tuple[str, ...] = ()
    """For a draw, the name of what each total gives."""
    unasked: bool = False
    """Whether the engine rolls it, even at a table that rolls all its own dice."""


class Origin(Struct, frozen=True):
    """Where some effects come from, and whom they befall."""

    cause: Cause
    actor: Who | None = None
    """With none, it is the first in the marching order who can act."""
    rule: str = "effects"
    """The id of the rule that their rolls cite."""
    caster: Who | None = None
    turns: int = 0
    """How long a spell lasts."""
    target: str = ""
    """What a spell is to end."""
    group: int | None = None
    """For a power, the place of its group in the encounter."""
    foe: Who | None = None
    """For a power, the one monster that used it, if it was not the whole group."""
    door: str = ""
    """For an action at a door, that passage's id."""


_NO_OTHER_SITES = OtherSites()


class Context(Situation):
    def __init__(
        self, state: State, atlas: Atlas, rules: Rules, viewer: Viewer, source: Source, now: datetime | None = None
    ) -> None:
        # Every attribute is set from the start, since Python 3.11 is slow to read a default from the class.
        self.state, self.atlas, self.rules, self.now = state, atlas, rules, now
        self.other_sites = _NO_OTHER_SITES
        self.record: int | None = None
        """Where the line will stand in the log. None if it is only being tried out."""
        self.describes = True
        """Whether to say what changes nothing in play, such as how a room looks, what a roll was for, and advice."""
        self.closing: Activity | None = None
        """How the turn that is now closing was spent."""
        self.was_loud = False
        """Whether that turn was loud, which the state has by then forgotten."""
        self.searching_thing = False
        """Whether the thing being searched has yet to have its effects, which may turn something up."""
        self._source, self._depth = source, 0
        self.begin_line(viewer)

    def begin_line(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.events: list[Event] = []
        self.must_check = False
        """Whether this turn is to end in an encounter check, due or not."""
        self.door_made = ""
        """The door that this line last made up, off the map."""
        self.moving_to = ""
        """The room that an effect is sending the party to, once what it is doing is done."""
        self.begin_step()

    def begin_step(self) -> None:
        self.spent: Activity | None = None
        """How this step uses up the turn, if it does."""
        self.busy: tuple[int, ...] = ()
        self.spoken_for: Sequence[int] = ()
        """Those whom the line names, and who should not be given another's task."""
        self.rushing = False
        """Whether this step is a move at a rush."""
        self.interruption: Interruption | None = None
        self.asked = self.darkened = False
        self._effects = 0

    @property
    def turn_reached(self) -> int:
        """What the clock will say once this step is over."""
        return self.state.turn + 1 if self.spent else self.state.turn

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def announce(self, notice: Notice) -> None:
        """Tell everyone."""
        self.emit(replace(notice, public=True))

    def tell_referee(self, notice: Notice) -> None:
        if self.describes:
            self.emit(notice)

    def read_out(self, notice: Notice) -> None:
        """Give the referee something to pass on as they see fit. With no referee, the player is told."""
        self.emit(replace(notice, public=self.solo))

    def hint(self, notice: Notice, *about: object, of_site: bool = False) -> None:
        """Advise the referee, once in a crawl for each `about`, or with `of_site` once in each dungeon."""
        if self.describes and (key := HINTED.key(self.state, about, of_site=of_site)) not in self.state.marks:
            self.emit(replace(notice, once=key))

    def happen(self, moment: Moment) -> bool:
        """Let all that waits for this moment happen. Says whether any of it halts the party."""
        site = self.state.site
        as_written = not (site.rooms or site.passages)
        contents = self.atlas.contents.get(site.room, ANY_CONTENTS) if as_written else ANY_CONTENTS
        responses = self.rules.moments[contents][type(moment)]
        if responses and moment.needs_party:
            return self._happen_to_party(moment, responses)
        halted = False
        for respond in responses:
            if respond(self, moment):
                halted = True
        return halted

    def _happen_to_party(self, moment: Moment, responses: Iterable[Callable[["Context", Moment], bool | None]]) -> bool:
        halted, events = False, self.events
        so_far = len(events)
        for respond in responses:
            if respond(self, moment):
                halted = True
            if self.moving_to:
                return True
            if len(events) > so_far:  # Nobody dies without an event, and most responses have none.
                if not self.state.party.anyone_alive():
                    return True
                so_far = len(events)
        return halted

    def apply_effects(self, effects: Iterable[Effect], origin: Origin) -> None:
        """Apply effects in order. Past the limits on effects that lead to effects, the rest are left out."""
        if not effects:
            return
        self._depth += 1
        try:
            for effect in effects:
                if self._depth > MAX_EFFECT_DEPTH or self._effects >= MAX_EFFECTS_A_STEP:
                    self.cut_effects_short(origin.cause)
                    return
                self._effects += 1
                if origin.actor is None:  # Chosen once, so that if they fall the rest does not pass to another.
                    party = self.state.party
                    origin = replace(origin, actor=(party.first_able() or (party.living() or party.members)[0]).who)
                self.rules.effects[type(effect)](self, effect, origin)
        finally:
            self._depth -= 1

    def cut_effects_short(self, cause: Cause) -> None:
        notice = EffectsCutShort(cause.name or "something")
        if notice not in self.events:
            self.tell_referee(notice)

    def mark(self, mark: Mark, *about: object, to: int = 1) -> None:
        """Remember a number."""
        key = mark.key(self.state, about)
        if mark.scope != "encounter":
            if self.state.marks.get(key, 0) != to:
                self.emit(Marked(key, to))
        elif self.state.encounter and self.state.encounter.tallies.get(key, 0) != to:
            self.emit(Tallied(key, to))

    def count_up(self, mark: Mark, *about: object) -> None:
        """Add one to a number that outlasts any encounter."""
        key = mark.key(self.state, about)
        self.emit(Marked(key, self.state.marks.get(key, 0) + 1))

    def first_time(self, mark: Mark, *about: object) -> bool:
        """Whether the mark was not yet set. It is from now on."""
        if self.marked(mark, *about):
            return False
        self.mark(mark, *about)
        return True

    def spend(self, who: Character | None = None, activity: Activity = "lingering") -> None:
        """Use up the turn. It closes once, after everyone has acted."""
        if self.spent and not self.rules.turn.together:
            raise Refused(
                "Under these rules the party does one thing a turn.", code="busy", typing="Give each its own line."
            )
        if who:
            if who.id in self.busy and who is not self.state.party.stand_in:
                raise Refused(f"{who.name} can do only one turn-long thing in a turn.", code="busy")
            self.busy += (who.id,)
        self.spent = activity

    def interrupt(self, cause: StopCause, who: str = "") -> None:
        """Keep an action of several turns from going on after this step."""
        self.interruption = self.interruption or Interruption(cause, who)

    def ask(self, text: str, player: Character | None = None) -> bool:
        """Put a yes-or-no question to a character's player, or else to the referee."""
        answer = self._source.answer(Question(text, player.name, character=player.id) if player else Question(text))
        self.asked, self.now = True, answer.now or self.now
        return bool(answer.value)

    def choose(self, text: str, ways: Sequence[str], player: Character) -> int:
        """Have a character's player choose one of some ways, and give its place. Yes is the first, and no the last."""
        answer = self._source.answer(Question(text, player.name, character=player.id, ways=tuple(ways)))
        self.asked, self.now = True, answer.now or self.now
        return (answer.value or len(ways)) - 1

    def roll(
        self,
        dice: str,
        reason: RollReason,
        who: Character | None = None,
        modifiers: Sequence[Modifier] = (),
        *,
        at_most: int | None = None,
        at_least: int | None = None,
        bucket: Bucketing | None = None,
    ) -> int:
        """The total of the dice alone. The caller applies `modifiers`, which are here for the log.

        Give `bucket` where many totals lead to the same thing, so that exact odds need not try them all.
        """
        parsed = parse(dice)
        if not parsed.terms:
            return parsed.bonus
        state, purpose = self.state, reason.purpose
        table = state.table
        key = f"{purpose}/{reason.subject if who is None else reason.subject or who.id}"
        if state.site_id:  # Two dungeons may number their rooms alike, and must not share their luck.
            key = f"{key}@{state.site_id}"
        nth = table.rolls.get(key, 0) if reason.nth is None else reason.nth
        if not self.describes:  # The event need only count the roll.
            total = self._source.roll(Request(parsed, purpose, key, nth)).total
            self.emit(Rolled(purpose, reason.rule, dice, total, key=key if reason.nth is None else ""))
            return total
        if reason.label:
            modifiers = [(reason.label, 0), *modifiers]
        roller, character, own = (who.name, who.id, not (reason.secret or who.is_foe)) if who else ("", None, False)
        label = ""
        if table.dice != "engine":
            # A player is told a target only where it comes from their own sheet, and never an opponent's.
            goal = goal_of(purpose, at_most, at_least if reason.label or not own else None, has_roller=bool(who))
            which = modifiers[0][0] if modifiers and not modifiers[0][1] else ""
            label = "; ".join(filter(None, (which, goal)))
        request = Request(
            parsed, purpose, key, nth, roller, own, label, bucket, character, reason.scenery, reason.unasked
        )
        throw = self._source.roll(request)
        self.emit(
            Rolled(
                purpose=purpose,
                rule=self.rules.cites.get(reason.rule, reason.rule),
                dice=parsed.text,
                total=throw.total,
                faces=throw.faces,
                by=throw.by,
                key=key if reason.nth is None else "",
                roller=roller,
                secret=reason.secret,
                modifiers=tuple(modifiers),
                at_most=at_most,
                at_least=at_least,
                aim=reason.aim,
                result=reason.results[throw.total - 1] if reason.results else "",
            )
        )
        return throw.total

    def under(
        self,
        dice: str,
        target: int,
        reason: RollReason,
        who: Character | None = None,
        modifiers: Sequence[Modifier] = (),
    ) -> bool:
        return self.roll(dice, reason, who, modifiers, at_most=target, bucket=lambda total: total <= target) <= target

    def over(
        self,
        dice: str,
        target: int,
        reason: RollReason,
        who: Character | None = None,
        modifiers: Sequence[Modifier] = (),
    ) -> bool:
        return self.roll(dice, reason, who, modifiers, at_least=target, bucket=lambda total: total >= target) >= target

    def damage(
        self,
        dice: str,
        reason: RollReason,
        victim: Character,
        roller: Character | None = None,
        *,
        hits: int = 1,
        parts: int = 1,
    ) -> int:
        """Roll the harm that someone is about to take: the dice for each hit, divided into `parts`."""
        return dealt(sum(self.roll(dice, reason, roller) for _ in range(hits)), parts)

    def verdict(self, outcome: Verdict, passed: bool) -> None:
        """Say how a try came out, where no event will. Play ignores it, and odds count it."""

    def pick(self, among: int, reason: RollReason, bucket: Bucketing | None = None) -> int:
        """One of so many equal things, counting from 0, as `bucket` does too."""
        if among < 2:
            return 0
        return self.roll(one_of(among), reason, bucket=bucket and (lambda total: bucket(total - 1))) - 1

    def consult(
        self,
        table: Table,
        reason: RollReason,
        who: Character | None = None,
        bucket: Callable[[Row], Hashable] | None = None,
        *,
        calls: Mapping[str, Table] | None = None,
        modifier: int = 0,
    ) -> list[Row]:
        """The row rolled, followed by the rows of any tables that it calls. Odds go by effects and `bucket`."""

        reasons = [reason]

        def roll_on(table: Table, modifier: int) -> Row:
            if table.memory:
                earlier = self.marked(TIMES_ROLLED, key := memory_key(table))
                self.mark(TIMES_ROLLED, key, to=earlier + 1)
                modifier += earlier * table.memory

            def bucket_of(total: int) -> Hashable:
                row = table.modified_row(total, modifier)
                return row.calls, row.modifier, row.again, row.all_effects, bucket and bucket(row)

            why = reasons.pop() if reasons else RollReason("table", reason.rule, reason.secret, scenery=reason.scenery)
            why = replace(why, label=table.name.partition(" (")[0]) if why.purpose == "table" else why
            modifiers = [("modifier", modifier)] if modifier else []
            return table.modified_row(self.roll(table.dice, why, who, modifiers, bucket=bucket_of), modifier)

        def named(name: str) -> Table | None:
            return (calls or {}).get(name.lower()) or self.rules.tables.get(name.lower())

        return rows_reached(table, roll_on, named, modifier)

    def penalties(self, who: Character, roll_kind: RollKind, figures: Sequence[str] = ()) -> list[Modifier]:
        return [] if who.is_foe else self.rules.penalties(self.state, who, roll_kind, figures)


def dealt(total: int, parts: int) -> int:
    return max(0, total) // parts


def text_of(rows: Sequence[Row]) -> str:
    return " ".join(filter(None, (row.text or row.monster for row in rows)))


def total_of(modifiers: Sequence[Modifier]) -> int:
    total = 0
    for _, amount in modifiers:  # For so few, a loop is several times quicker than sum.
        total += amount
    return total
