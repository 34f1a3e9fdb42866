"""What a procedure is handed: the state to read, the dice to roll, and a way to say what happened."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.dice.notation import one_of, parse
from tenfoot.dice.sources import Bucketing, Question, Request, Source
from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Room
from tenfoot.model.events import Event
from tenfoot.model.events.table import Announced, Explained, Hinted, Marked, Modifier, Rolled
from tenfoot.model.party import Character
from tenfoot.model.state import Activity, State
from tenfoot.model.tables import Row, Table

if TYPE_CHECKING:
    from tenfoot.procedures.ruleset import Ruleset

Purpose = Literal[
    "amount", "ask", "attack", "bait", "check", "create", "cue", "damage", "disarm", "distance", "draw", "encounter",
    "escape", "force", "heal", "hide", "hits", "hp", "initiative", "listen", "luck", "monster", "morale", "number",
    "oppose", "pick", "reaction", "roll", "save", "search", "sign", "stuck", "surprise", "table", "talk", "tell",
    "trigger",
]  # fmt: skip
RollKind = Literal["check", "listen", "attack", "damage", "save"]
"""The kinds of roll that a penalty can tell apart."""
Verdict = Literal["found", "heard", "tell", "success"]
_OUTCOMES: dict[Purpose, str] = {
    "encounter": "brings an encounter", "bait": "stops them", "surprise": "is surprised", "stuck": "is stuck",
    "trigger": "fires it", "morale": "holds", "attack": "hits", "ask": "is a yes",
}  # fmt: skip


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


class Context:
    spent: Activity | None = None
    """How this step uses up the turn, if it does."""
    busy: tuple[int, ...] = ()
    spoken_for: Sequence[int] = ()
    """Those whom the line names, and who should not be given another's task."""
    interruption = ""
    asked = False
    darkened = False

    def __init__(
        self,
        state: State,
        atlas: Atlas,
        rules: "Ruleset",
        source: Source,
        referee: bool = True,
        now: datetime | None = None,
    ) -> None:
        self.state = state
        self.atlas = atlas
        self.rules = rules
        self.referee = referee
        self.now = now
        self.events: list[Event] = []
        self.last_total = 0
        self._source = source

    def begin_step(self) -> None:
        self.spent, self.busy, self.spoken_for = None, (), ()
        self.interruption, self.asked, self.darkened = "", False, False

    @property
    def room(self) -> Room:
        return self.atlas.room(self.state, self.state.site.room)

    @property
    def charted(self) -> bool:
        return self.atlas.charted(self.state.site.room)

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def announce(self, text: str) -> None:
        self.emit(Announced(text))

    def tell_referee(self, text: str) -> None:
        self.emit(Explained(text))

    def hint(self, key: str, text: str) -> None:
        """Advise the referee, once in a crawl."""
        if f"hint/{key}" not in self.state.marks:
            self.emit(Hinted(f"hint/{key}", text))

    def marked(self, key: str) -> int:
        return self.state.marks.get(key, 0)

    def mark(self, key: str, value: int = 1) -> None:
        if self.state.marks.get(key, 0) != value:
            self.emit(Marked(key, value))

    def spend(self, who: Character | None = None, activity: Activity = "lingering") -> None:
        """Use up the turn. It closes once, after everyone has acted."""
        if self.spent and not self.rules.turn.together:
            raise Refused("Under these rules the party does one thing a turn. Give each its own line.")
        if who:
            if who.id in self.busy and who is not self.state.party.stand_in:
                raise Refused(f"{who.name} can do only one turn-long thing in a turn.")
            self.busy += (who.id,)
        self.spent = activity

    def interrupt(self, reason: str) -> None:
        """Keep an action of several turns from going on after this step."""
        self.interruption = self.interruption or reason

    def ask(self, text: str, player: Character | None = None) -> bool:
        """Put a yes-or-no question to a character's player, or else to the referee."""
        answer = self._source.answer(Question(text, player.name if player else ""))
        self.asked, self.now = True, answer.now or self.now
        return bool(answer.value)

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
        key = f"{reason.purpose}/{reason.subject or (who.id if who else '')}"
        nth = self.state.table.rolls.get(key, 0) if reason.nth is None else reason.nth
        roller = who.name if who else ""
        own = who is not None and who.id >= 0 and not reason.secret
        if reason.label:
            modifiers = [(reason.label, 0), *modifiers]
        label = modifiers[0][0] if modifiers and not modifiers[0][1] else ""
        if self.state.table.dice != "engine":
            # A player is told a target only where it comes from their own sheet, and never an opponent's.
            goal = _goal(reason, who, at_most, at_least if reason.label or not own else None)
            label = "; ".join(filter(None, (label, goal)))
        throw = self._source.roll(Request(parsed, reason.purpose, key, nth, roller, own, label, bucket))
        rule = self.rules.cites.get(reason.rule, reason.rule)
        counted = key if reason.nth is None else ""
        self.emit(
            Rolled(
                reason.purpose, rule, parsed.text, throw.total, throw.faces, throw.by, counted, roller, reason.secret,
                tuple(modifiers), at_most, at_least,
            )
        )  # fmt: skip
        self.last_total = throw.total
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
    ) -> list[Row]:
        """The row rolled, followed by the rows of any tables that it calls. With no `bucket`, rows are only words."""

        def bucket_of(total: int) -> Hashable:
            row = table.row(total)
            return row.table, bucket and bucket(row)

        named = replace(reason, label=table.name.partition(" (")[0]) if reason.purpose == "table" else reason
        row = table.row(self.roll(table.dice, named, who, bucket=bucket_of))
        if not row.table:
            return [row]
        called = (calls or {}).get(row.table.lower()) or self.rules.tables.get(row.table.lower())
        return (
            [row, *self.consult(called, RollReason("table", reason.rule, reason.secret), who, bucket, calls=calls)]
            if called
            else [row]
        )

    def read(self, name: str, reason: RollReason, who: Character | None = None) -> str:
        """Roll on one of the ruleset's tables, and give what it says."""
        return text_of(self.consult(self.rules.tables[name.lower()], reason, who))

    def penalties(self, who: Character, roll_kind: RollKind) -> list[Modifier]:
        return self.rules.penalties(self.state, who, roll_kind) if who.id >= 0 else []


def _goal(reason: RollReason, who: Character | None, at_most: int | None, at_least: int | None) -> str:
    """What someone rolling real dice is hoping for, or dreading."""
    outcome = "succeeds" if who else _OUTCOMES.get(reason.purpose, "succeeds")
    if at_most is not None:
        return f"{at_most}{' or less' * (at_most != 1)} {outcome}" if at_most > 0 else ""
    return "" if at_least is None else f"{at_least} or more {outcome}"


def dealt(total: int, parts: int) -> int:
    return max(0, total) // parts


def text_of(rows: Sequence[Row]) -> str:
    return " ".join(filter(None, (row.text or row.monster for row in rows)))


def total_of(modifiers: Sequence[Modifier]) -> int:
    return sum(amount for _, amount in modifiers) if modifiers else 0  # Most rolls have none.
