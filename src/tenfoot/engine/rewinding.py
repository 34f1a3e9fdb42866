"""Which lines an undo, a redo or an override reaches, and who may give one."""

from collections.abc import Iterable

from msgspec.json import encode
from msgspec.structs import replace

from tenfoot.engine.history import Journal, Record, last_line, predecessor
from tenfoot.engine.language.controls import Override, Redo, Undo
from tenfoot.errors import Refused
from tenfoot.model.events import Event
from tenfoot.model.events.edits import DungeonEdited
from tenfoot.model.events.notices.table import Rewound
from tenfoot.model.events.table import Rolled, RulesChanged
from tenfoot.model.orders import Go, Wait
from tenfoot.words import count


def referees_alone() -> Refused:
    return Refused("Only the referee can undo a line or override a roll.", code="referee_only")


def planned(journal: Journal, order: Undo | Redo, said: Record, *, solo: bool) -> tuple[int, Rewound]:
    """The record that is to be the last, and the notice that says so."""
    undoing = isinstance(order, Undo)
    if not (said.referee or (solo and said.character is None)):
        # A player could otherwise walk into a trap, take it back, and leave no trace.
        raise referees_alone()
    head = max(0, journal.head - order.lines) if undoing else min(journal.tip, journal.head + order.lines)
    if head == journal.head:
        raise Refused(f"There is nothing to {'undo' if undoing else 'redo'}.", code="history")
    moved = list(journal.records(min(head, journal.head) + 1, max(head, journal.head)))
    _refuse_if_lost(moved)
    if not said.referee and any(record.referee and not _changes_rules(record) for record in moved):
        raise Refused("That line was the referee's, so only the referee can undo or redo it.", code="referee_only")
    if not said.referee and any(record.character for record in moved):
        raise Refused("That line was another player's, so only the referee can undo or redo it.", code="not_yours")
    one = moved[0]
    text = one.text if said.referee or not one.referee else "a change of rules"
    if said.referee:
        text = next((event.summary for event in one.events if isinstance(event, DungeonEdited)), "") or text
    overrode, sent = bool(one.overrides), _bare_order(one) if said.referee or not one.referee else ""
    return head, Rewound(undoing, len(moved), text, overrode, one.is_answer, sent, public=not said.referee)


def _bare_order(record: Record) -> str:
    bare = (order for order in (Wait(), Go()) if record.orders == encode([order]).decode())
    return next((str(order.__struct_config__.tag) for order in bare), "")


def overridden(journal: Journal, order: Override, said: Record) -> tuple[Record, int, list[Event]]:
    """The record to play again with its new rolls, the one whose state it starts from, and what came of it before."""
    if not said.referee:
        raise referees_alone()
    rolls, line = said.rolls | order.rolls, last_line(journal)
    _refuse_if_lost(line.values())
    _refuse_after_a_players_line(line, rolls)
    number = min(_record_of_roll(line, name) for name in rolls)
    # A total for every roll of a purpose replaces any that was given for one of them.
    kept = {name: total for name, total in line[number].rolls.items() if name.partition("#")[0] not in rolls}
    again = replace(line[number], events=[], rolls=kept | rolls, overrides=rolls, back=journal.head + 1 - number)
    return again, predecessor(journal, number), line[number].events


def _refuse_if_lost(records: Iterable[Record]) -> None:
    if any(record.told_only for record in records):
        raise Refused("Lines were lost when this crawl was damaged, so play cannot go back so far.", code="history")


def _refuse_after_a_players_line(line: dict[int, Record], rolls: dict[str, int]) -> None:
    """A player's note may have come in unnoticed, after the line that the referee means."""
    first = next(iter(line.values()), None)
    purposes = {event.purpose for record in line.values() for event in record.events if isinstance(event, Rolled)}
    if first and first.character and purposes.isdisjoint(name.partition("#")[0] for name in rolls):
        raise Refused(
            "A player has given a line since. Undo theirs first, or leave it.", code="history", remedies=[Undo()]
        )


def _record_of_roll(line: dict[int, Record], name: str) -> int:
    """The number of the record that holds a roll, such as "attack#2". Rolls are counted over the whole line."""
    purpose, _, nth = name.partition("#")
    rolled = [
        number
        for number, record in line.items()
        for event in record.events
        if isinstance(event, Rolled) and event.purpose == purpose
    ]
    if len(rolled) < int(nth or 1):
        made = count(len(rolled), f"{purpose} roll")
        raise Refused(f"The last line made {made}. Undo as far as the line that you mean.", code="history")
    return rolled[int(nth or 1) - 1]


def _changes_rules(record: Record) -> bool:
    """A solo player changes the rules from the referee's page, and may take that back from their own."""
    return all(isinstance(event, RulesChanged) for event in record.events)
