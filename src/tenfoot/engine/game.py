"""A crawl in play: it takes a line, and either records all of it or changes nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Protocol

import msgspec
from msgspec.structs import replace

from tenfoot.dice.sources import Answer, AtTheTable, Seeded, Source, Unanswered
from tenfoot.engine import steps
from tenfoot.engine.history import Journal, Record, Setup, predecessor, replay, standing
from tenfoot.engine.language.controls import Override, Redo, Reply, Undo
from tenfoot.engine.language.lines import Line, read_line
from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.events import Event
from tenfoot.model.events.table import Announced, Answered, Asked, Explained, Noted, Rolled, RulesChanged
from tenfoot.model.orders import ChangeRules, Note, Order, UseTable
from tenfoot.model.party import Character
from tenfoot.model.state import Pending, State
from tenfoot.model.tables import Linked
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.movement import outside
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.words import count

SNAPSHOT_EVERY = 200
"""Events between snapshots, which bounds the work of opening, refusing and undoing."""

_REFEREES_ALONE = "Only the referee can undo a line or override a roll."


class Files(Protocol):
    """Reads what a line names, which the engine may not do for itself."""

    def amended(self, rules: Ruleset, order: ChangeRules) -> tuple[Ruleset, str, str]:
        """The rules that an order asks for, a summary for the referee, and what players may be told."""

    def table(self, source: str) -> Linked: ...


class Game:
    def __init__(self, setup: Setup, journal: Journal, files: Files) -> None:
        self.setup = setup
        self.journal = journal
        self.atlas = Atlas(setup.dungeon, Linked(setup.table, setup.calls) if setup.table else None)
        self.state = State()
        self._files = files
        self._seeded = Seeded(setup.seed)
        self._since_snapshot = 0
        self._revision: int | None = None
        """The journal's revision that the state is true to. None when it must be rebuilt."""

    @property
    def rules(self) -> Ruleset:
        return self._rules_of(self.state)

    def begin(self, party: Iterable[Character], now: datetime | None, *, solo: bool = False) -> None:
        ctx = Context(self.state, self.atlas, self.rules, self._seeded, now=now)
        outside.set_out(ctx, party, solo=solo)
        self.journal.now = now
        self._commit(Record("", 0, ctx.events, now=now))

    def refresh(self) -> None:
        """Catch up with the journal. Call it inside a transaction, before reading the state."""
        if self._revision != self.journal.revision:
            self.state, self._since_snapshot = replay(self.journal, self.journal.head)
            self._revision = self.journal.revision

    def invalidate(self) -> None:
        """Rebuild the state before it is next used, since something may have changed it and not been recorded."""
        self._revision = None

    def do(self, line: Line, *, referee: bool, rolls: dict[str, int], now: datetime | None) -> Record:
        journal, state = self.journal, self.state
        if line.rolls and not referee:
            raise Refused(_REFEREES_ALONE)
        now = now or journal.now
        said = Record(line.text, state.turn, [], referee, rolls | line.rolls if line.rolls else rolls, now)
        if line.plain and not state.table.pending:  # As most lines are.
            record = self._commit(self._play(state, said, line.orders, journal.head + 1))
        elif isinstance(order := line.orders[0], Undo | Redo):
            record = self._rewind(order, said)
        elif isinstance(order, Override):
            record = self._override(order, said)
        else:
            record = self._commit(self._outcome(line, said, journal.head))
        journal.now = now
        return record

    def _outcome(self, line: Line, said: Record, after: int) -> Record:
        """Play a line on the present state, which is that of record `after`."""
        order, pending = line.orders[0], self.state.table.pending
        if isinstance(order, Reply):
            return self._resume(order, said, after)
        if pending and isinstance(order, Note) and len(line.orders) == 1:
            return self._applied(said, [Noted(order.text, public=not said.referee)])
        if pending:
            if not (said.referee or pending.question.player):
                raise Refused("The referee has something to decide first.")
            answer = "the total" if pending.question.dice else "yes or no"
            raise Refused(f"A question is waiting: {pending.question.text} Answer with {answer}.")
        if isinstance(order, ChangeRules):
            return self._change_rules(order, said)
        if isinstance(order, UseTable) and order.source and said.referee:
            line = replace(line, orders=(replace(order, table=self._files.table(order.source)),))
        return self._play(self.state, said, line.orders, self.journal.head + 1)

    def _play(
        self, state: State, said: Record, orders: Sequence[Order], line: int, answers: Sequence[Answer] = ()
    ) -> Record:
        source: Source = self._seeded
        if said.rolls or answers or state.table.dice != "engine":
            # A player's line never waits on the referee's dice, since the wait would betray a secret roll.
            mode = "players" if state.table.dice == "all" and not said.referee else state.table.dice
            source = AtTheTable(self._seeded, mode, said.rolls, answers)
        ctx = Context(state, self.atlas, self._rules_of(state), source, said.referee, said.now)
        try:
            steps.run(ctx, orders, answered=bool(answers))
        except Unanswered as stop:
            ctx.emit(Asked(Pending(stop.question, line, tuple(answers))))
        except BaseException:
            if ctx.events:
                self.invalidate()
            raise
        said.events.extend(ctx.events)
        return said

    def _resume(self, reply: Reply, said: Record, after: int) -> Record:
        """Run the line that asked again, with one more answer, and keep what is new."""
        pending = self.state.table.pending
        if pending is None or not (said.referee or pending.question.player):
            raise Refused("Nothing is being asked.")
        question = pending.question
        if reply.is_total != bool(question.dice):
            raise Refused(f"{question.text} Answer with {'the total' if question.dice else 'yes or no'}.")
        origin, *since = standing(self.journal.records(pending.line, after))
        answers = (*pending.answers, Answer(reply.value, said.rolls, said.now))
        orders = read_line(origin.text).orders
        again = Record(origin.text, origin.turn, [], origin.referee, origin.rolls, origin.now)
        before, _ = replay(self.journal, predecessor(self.journal, pending.line))
        events = self._play(before, again, orders, pending.line, answers).events
        told = [origin, *(record for record in since if isinstance(record.events[0], Answered))]
        logged = [event for record in told for event in record.events if not isinstance(event, Asked | Answered)]
        if events[: len(logged)] != logged:
            raise Refused('This line was begun by another release of Tenfoot. Say "undo", and give it again.')
        word = "" if question.dice else "yes" if reply.value else "no"
        return self._applied(said, [Answered(word, question.player), *events[len(logged) :]])

    def _rewind(self, order: Undo | Redo, said: Record) -> Record:
        journal, undoing = self.journal, isinstance(order, Undo)
        if not (said.referee or self.state.table.solo):
            # A player could otherwise walk into a trap, take it back, and leave no trace.
            raise Refused(_REFEREES_ALONE)
        head = max(0, journal.head - order.lines) if undoing else min(journal.tip, journal.head + order.lines)
        if head == journal.head:
            raise Refused(f"There is nothing to {'undo' if undoing else 'redo'}.")
        first, last = min(head, journal.head) + 1, max(head, journal.head)
        moved = list(journal.records(first, last))
        if not said.referee and any(record.referee for record in moved):
            raise Refused("That line was the referee's, so only the referee can undo or redo it.")
        journal.move(head)
        self.refresh()
        what = count(len(moved), "line") if moved[1:] else "the override" if moved[0].overrides else moved[0].text
        notice = (Explained if said.referee else Announced)(f"{'Undone' if undoing else 'Redone'}: {what}")
        asked = [Asked(self.state.table.pending)] if self.state.table.pending else []
        return Record(said.text, self.state.turn, [notice, *asked])

    def _override(self, order: Override, said: Record) -> Record:
        """Play the last line again with some rolls fixed. Undo brings the first outcome back."""
        if not said.referee:
            raise Refused(_REFEREES_ALONE)
        journal, rolls = self.journal, said.rolls | order.rolls
        (last,) = journal.records(journal.head, journal.head)
        rolled = Counter(event.purpose for event in last.events if isinstance(event, Rolled) and journal.head)
        for name in rolls:
            purpose, _, nth = name.partition("#")
            if rolled[purpose] < int(nth or 1):
                made = count(rolled[purpose], f"{purpose} roll")
                raise Refused(f"The last line made {made}. Undo as far as the line that you mean.")
        again = Record(last.text, last.turn, [], last.referee, last.rolls | rolls, last.now, overrides=rolls)
        after = predecessor(journal, journal.head)
        self.invalidate()
        self.state, _ = replay(journal, after)
        return self._commit(self._outcome(read_line(last.text), again, after))

    def _change_rules(self, order: ChangeRules, said: Record) -> Record:
        state = self.state
        if not said.referee:
            raise Refused("Only the referee can change the rules.")
        if state.encounter and state.encounter.round:
            raise Refused("The rules cannot change in the middle of a fight. Finish it first.")
        rules, summary, public = self._files.amended(self.rules, order)
        bands = [*state.site.occupants.values(), *([state.encounter.band] if state.encounter else [])]
        for one in (*state.party.members, *(foe for band in bands for foe in band.foes)):
            if self.rules.sheet.holds(one) and not rules.sheet.holds(one):
                raise Refused(
                    f"Those rules need {rules.sheet.health} on every sheet, and {one.name} has none. "
                    "Borrow single procedures from them instead, or begin a new crawl."
                )
        return self._applied(said, [RulesChanged(summary, msgspec.json.encode(rules).decode(), public)])

    def _applied(self, said: Record, events: list[Event]) -> Record:
        for event in events:
            event.apply(self.state)
        said.events.extend(events)
        return said

    def _commit(self, record: Record) -> Record:
        self._revision = None
        self._since_snapshot += len(record.events) + 1
        snapshot = None
        if self._since_snapshot >= SNAPSHOT_EVERY:
            snapshot, self._since_snapshot = msgspec.json.encode(self.state), 0
        self.journal.append(record, snapshot)
        self._revision = self.journal.revision
        return record

    def _rules_of(self, state: State) -> Ruleset:
        return _decoded(state.table.rules) if state.table.rules else self.setup.rules


@lru_cache(maxsize=16)
def _decoded(ruleset: str) -> Ruleset:
    return msgspec.json.decode(ruleset, type=Ruleset)
