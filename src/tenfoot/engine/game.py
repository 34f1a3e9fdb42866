"""A crawl in play: it takes a line, and either records all of it or changes nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import repeat

from msgspec.structs import replace

from tenfoot.dice.sources import Answer, AtTheTable, Seeded, Source, Unanswered
from tenfoot.engine import rewinding, steps
from tenfoot.engine.bestiaries import MonsterFinder
from tenfoot.engine.history import Journal, Record, Setup, predecessor, replay, standing
from tenfoot.engine.language.controls import Override, Redo, Reply, Undo
from tenfoot.engine.language.lines import Line
from tenfoot.engine.language.own_words import answer_in, way_named
from tenfoot.engine.language.recorded import line_of_record
from tenfoot.engine.named_files import Files, rules_change, with_files_read
from tenfoot.engine.one_player import is_private, must_be_theirs
from tenfoot.engine.past_sessions import sessions_in
from tenfoot.engine.stored_sites import StoredSites
from tenfoot.engine.visits import VisitReader
from tenfoot.errors import Refused
from tenfoot.knowledge.state import is_asked
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.events import Event
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.sessions import SessionsCounted
from tenfoot.model.events.table import Answered, Asked, MonstersLookedUp, Noted, Rolled
from tenfoot.model.monster_index import MonsterIndex
from tenfoot.model.orders import (
    AddBestiary,
    ChangeRules,
    Note,
    Order,
    Visit,
)
from tenfoot.model.party import Character
from tenfoot.model.state import Pending, Sessions, State
from tenfoot.model.viewer import REFEREE, Viewer
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.registry import ruleset_from_json
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.procedures.time import breaks

SNAPSHOT_EVERY = 200
"""Events between snapshots, which bounds the work of opening, refusing and undoing."""


class Game:
    def __init__(self, setup: Setup, journal: Journal, files: Files, atlas: Atlas | None = None) -> None:
        """Games of one dungeon may share an atlas, and so what it has worked out."""
        self.setup = setup
        self.journal = journal
        self._stored = StoredSites(setup, journal, atlas)
        self.state = State()
        self._files = files
        self._finder = MonsterFinder(setup, journal)
        self._seeded = Seeded(setup.seed)
        self._since_snapshot = 0
        self._revision: int | None = None
        """The journal's revision that the state is true to. None when it must be rebuilt."""
        self._past: dict[tuple[int, int], Sessions] = {}

    @property
    def rules(self) -> Ruleset:
        return self._rules_of(self.state)

    @property
    def atlas(self) -> Atlas:
        """The present dungeon's. It is another object after each edit."""
        return self._stored.present(self.state)

    def situation(self, viewer: Viewer) -> Situation:
        return Situation(self.state, self.atlas, self.rules, viewer)

    def situation_after(self, record: int, viewer: Viewer) -> Situation:
        """How things stood then."""
        state = self.state if record == self.journal.head else replay(self.journal, record)[0]
        return Situation(state, self._stored.present(state), self._rules_of(state), viewer)

    def sessions(self) -> Sessions:
        """For a crawl from a release that did not count them, this reads the whole log. Its next line keeps them."""
        return self.state.table.sessions or self._sessions_until(self.journal.head)

    def _sessions_until(self, last: int) -> Sessions:
        key = self.journal.revision, last
        if key not in self._past:
            self._past = {key: sessions_in(self.journal.records(0, last), self.rules.session)}
        return self._past[key]

    def bestiaries(self) -> Sequence[MonsterIndex]:
        return self._finder.indexes(self.state, self._files.library(afresh=True))

    def begin(
        self, party: Iterable[Character], now: datetime | None, *, solo: bool = False, brought: Iterable[Event] = ()
    ) -> None:
        """`brought` gives it the tables and monsters of another crawl."""
        # There is no line yet for an answer to run again, so what the first room's effects ask is taken as a yes.
        source = AtTheTable(self._seeded, "engine", {}, repeat(Answer(1)))
        ctx = Context(self.state, self.atlas, self.rules, REFEREE, source, now)
        for event in brought:
            ctx.emit(event)
        self._look_up(ctx, ())
        steps.begin_crawl(ctx, party, solo=solo)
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

    def do(self, line: Line, viewer: Viewer, *, rolls: dict[str, int], now: datetime | None) -> Record:
        journal, state = self.journal, self.state
        if line.rolls and not viewer.referee:
            raise rewinding.referees_alone()
        if isinstance(line.orders[0], Reply) and (pending := state.table.pending):
            must_be_theirs(pending.question, viewer)
        now = now or journal.now
        rolls = rolls | line.rolls if line.rolls else rolls
        said = Record(
            line.text, state.turn, [], viewer.referee, rolls, now, orders=line.sent, character=viewer.character
        )
        if is_private(line, viewer):
            record = self._commit(self._privately(line.orders[0], said, viewer))
        elif line.plain and not state.table.pending:  # As most lines are.
            ctx = self._context(state, said, viewer, journal.head)
            record = self._commit(self._run(ctx, said, line.orders, journal.head + 1))
        elif isinstance(order := line.orders[0], Undo | Redo):
            record = self._rewind(order, said)
        elif isinstance(order, Override):
            record = self._override(order, said)
        else:
            record = self._commit(self._outcome(line, said, journal.head))
        journal.now = now
        return record

    def try_out(self, line: Line) -> None:
        """Refuse a plain line of the referee's if playing it would be refused. Nothing changes."""
        ctx = self._context(self.state.copy(), Record(line.text, self.state.turn, []), REFEREE, self.journal.head)
        with suppress(Unanswered):
            steps.run(ctx, line.orders)

    def _privately(self, order: Order, said: Record, viewer: Viewer) -> Record:
        """It changes nothing in play, so it need not wait for a question to be answered."""
        ctx = Context(self.state, self.atlas, self.rules, viewer, self._seeded, said.now)
        steps.run_privately(ctx, order)
        said.events.extend(ctx.events)
        return said

    def _outcome(self, line: Line, said: Record, after: int, earlier: Sequence[Event] = ()) -> Record:
        """Play a line on the present state, which is that of record `after`. `earlier` is what came of it before."""
        order, pending = line.orders[0], self.state.table.pending
        if isinstance(order, Reply):
            return self._resume(order, said, after)
        if pending and isinstance(order, Note) and len(line.orders) == 1:
            return self._applied(said, [Noted(order.text, public=not said.referee)])
        if pending and not breaks.can_interrupt(self.situation(said.viewer), order):
            if not is_asked(said.viewer, pending.question):
                raise Refused("The referee has something to decide first.", code="question_waiting")
            question = pending.question
            if way := way_named(question, line.text):  # As "rest" may be.
                must_be_theirs(question, said.viewer)
                return self._resume(Reply(None, is_total=False, way=way), said, after)
            raise Refused(
                f"A question is waiting: {question.text} Answer with {question.wanted}.", code="question_waiting"
            )
        if isinstance(order, ChangeRules):
            return self._applied(said, [rules_change(self.situation(said.viewer), order, self._files, self._stored)])
        ctx = self._context(self.state, said, said.viewer, after)
        if isinstance(order, AddBestiary):
            return self._add_bestiary(ctx, order, said)
        number = self.journal.head + 1
        return self._run(ctx, said, self._orders_of(ctx, line, number, earlier), number)

    def _orders_of(self, ctx: Context, line: Line, number: int, earlier: Sequence[Event]) -> Sequence[Order]:
        first = line.orders[0]
        if isinstance(first, Visit):
            steps.admit(ctx, first)
            reader = VisitReader(ctx, self._files.dungeons, self._stored, self.setup.seed)
            return [reader.read(first, number, earlier)]
        return [with_files_read(ctx, first, self._files)] if first.reads_files else line.orders

    def _add_bestiary(self, ctx: Context, order: AddBestiary, said: Record) -> Record:
        steps.admit(ctx, order)
        name, monsters, notes = self._files.bestiary(order.source)
        return self._applied(
            said,
            [*self._finder.add(self.state, ctx.rules, self._written(self.state), name, monsters), *map(Said, notes)],
        )

    def _look_up(self, ctx: Context, orders: Sequence[Order]) -> None:
        named = [order for order in orders if order.names_monsters]
        library = self._files.library(afresh=bool(named))
        if library.indexes or ctx.state.table.bestiaries:
            for event in self._finder.look_up(ctx.state, ctx.rules, self._written(ctx.state), library, named):
                ctx.emit(event)
        for trouble in library.troubles:
            ctx.hint(Said(trouble), "library", trouble)

    def _context(
        self, state: State, said: Record, viewer: Viewer, after: int, answers: Iterable[Answer] = ()
    ) -> Context:
        """For a line that is played on the state of record `after`."""
        source: Source = self._seeded
        if said.rolls or answers or state.table.dice != "engine":
            # A player's line never waits on the referee's dice, since the wait would betray a secret roll.
            mode = "players" if state.table.dice == "all" and not said.referee else state.table.dice
            source = AtTheTable(self._seeded, mode, said.rolls, answers)
        ctx = Context(state, self._stored.present(state), self._rules_of(state), viewer, source, said.now)
        ctx.other_sites, ctx.record = self._stored, after + 1
        return ctx

    def _run(
        self, ctx: Context, said: Record, orders: Sequence[Order], line: int, answers: tuple[Answer, ...] = ()
    ) -> Record:
        try:
            if ctx.state.table.sessions is None:
                ctx.emit(SessionsCounted(self._sessions_until((ctx.record or 1) - 1)))
            if not answers:
                self._look_up(ctx, orders)
            steps.run(ctx, orders, answered=bool(answers))
        except Unanswered as stop:
            ctx.emit(Asked(Pending(stop.question, line, answers)))
        except BaseException:
            if ctx.events:
                self.invalidate()
            raise
        said.events.extend(ctx.events)
        return said

    def _resume(self, reply: Reply, said: Record, after: int) -> Record:
        """Run the line that asked again, with one more answer, and keep what comes after that answer."""
        pending = self.state.table.pending
        if pending is None or not is_asked(said.viewer, pending.question):
            raise Refused("Nothing is being asked.", code="not_asked")
        question = pending.question
        value, word = answer_in(reply, question)
        origin, *since = standing(self.journal.records(pending.line, after))
        logged = [event for record in (origin, *since) for event in record.events]
        answers = (*pending.answers, Answer(value, said.rolls, said.now))
        again = replace(origin, events=[], overrides={})
        start = predecessor(self.journal, pending.line)
        before, _ = replay(self.journal, start)
        for event in logged:  # The line must meet the monsters that it met before, whatever the library now holds.
            if isinstance(event, MonstersLookedUp):
                event.apply(before)
        known: list[int] = []

        def in_turn() -> Iterator[Answer]:
            yield from pending.answers
            # Another release may tell the same doings in other events, so only what they came to is compared.
            if _gist(ctx.events, before) == _gist(logged, self.state):
                known.append(len(ctx.events))
            yield answers[-1]

        ctx = self._context(before, again, again.viewer, start, in_turn())
        events = self._run(
            ctx, again, self._orders_of(ctx, line_of_record(origin), pending.line, logged), pending.line, answers
        ).events
        if not known:
            raise Refused(
                "This line was begun by another release of Tenfoot. Undo it, and give it again.",
                code="history",
                remedies=[Undo()],
            )
        return self._applied(said, [Answered(word, question.player), *events[known[0] :]])

    def _rewind(self, order: Undo | Redo, said: Record) -> Record:
        head, notice = rewinding.planned(self.journal, order, said, solo=self.state.table.solo)
        self.journal.move(head)
        self.refresh()
        self._rules_of(self.state)  # If they need a mechanic that is gone, this fails while the move can be taken back.
        asked = [Asked(self.state.table.pending)] if self.state.table.pending else []
        return Record(said.text, self.state.turn, [notice, *asked])

    def _override(self, order: Override, said: Record) -> Record:
        """Play the last line again from the first roll that is fixed. Undo brings the first outcome back."""
        again, after, earlier = rewinding.overridden(self.journal, order, said)
        self.invalidate()
        self.state, _ = replay(self.journal, after)
        return self._commit(self._outcome(line_of_record(again), again, after, earlier))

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
            snapshot, self._since_snapshot = self.state, 0
        self.journal.append(record, snapshot)
        self._revision = self.journal.revision
        return record

    def _written(self, state: State) -> Dungeon:
        return self._stored.as_written(state, state.site_id).dungeon

    def _rules_of(self, state: State) -> Ruleset:
        return ruleset_from_json(state.table.rules) if state.table.rules else self.setup.rules


def _gist(events: Iterable[Event], state: State) -> object:
    """What a line rolled, and where that left the party."""
    rolls = [(event.purpose, event.dice, event.total) for event in events if isinstance(event, Rolled)]
    foes = [foe.id for foe in state.encounter.foes] if state.encounter else None
    return rolls, state.turn, state.site.room, [one.id for one in state.party.members], foes
