"""The real time at the table: when play is to stop, and what befalls a party still inside."""

from datetime import timedelta
from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.events.table import SessionTimed
from tenfoot.model.fields import Name, Positive, Turns, about
from tenfoot.model.orders import EndSession, TimeSession
from tenfoot.procedures.core.checks import ALWAYS, Check, Trial
from tenfoot.procedures.core.context import Turn, Why
from tenfoot.procedures.core.settings import Rules, Settings, ruling
from tenfoot.procedures.effects.table_rows import roll_fortune
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.outside import step_outside
from tenfoot.words import count


class Evening(Settings, frozen=True):
    warning: Annotated[Turns, ruling("Real minutes of warning before the session ends.")] = 15
    extension: Annotated[Positive, ruling("Real minutes added when the referee plays on.")] = 15
    escape: Annotated[Check, about("The roll to get out safely when time runs out.")] = ALWAYS
    escape_table: Annotated[Name, about("The table for those who fail. With none, the party stays put.")] = ""

    def tables_called(self) -> tuple[str, ...]:
        return (self.escape_table,) if self.escape_table else ()

    def explain(self) -> Rules:
        yield "session.end", f"The table may agree a time to stop, with {count(self.warning, 'minute')} of warning."
        if self.escape_table:
            yield (
                "session.end",
                f"Anyone still inside makes {self.escape}, or rolls on the {self.escape_table} table.",
            )


def set_end(turn: Turn, order: TimeSession) -> None:
    if not (order.at or order.minutes):
        turn.emit(SessionTimed(None))
        return
    if turn.now is None:
        raise Refused("Tenfoot has not been told the real time. Pass now= with this line.")
    if order.at:
        ends = turn.now.replace(hour=order.at[0], minute=order.at[1], second=0, microsecond=0)
        ends += timedelta(days=ends <= turn.now)
    else:
        start = max(turn.state.session_ends or turn.now, turn.now) if order.extend else turn.now
        ends = start + timedelta(minutes=order.minutes)
    turn.emit(SessionTimed(ends))


def call_time(turn: Turn) -> bool:
    """If the agreed time has come, have the referee confirm or extend it. Says whether the party had to leave."""
    rule, ends = turn.rules.session, turn.state.session_ends
    if not (ends and turn.now) or turn.now < ends or turn.state.over:
        return False
    at_stake = rule.escape_table and not turn.state.outside and turn.state.anyone_alive()
    question = f"Time is up. Does the session end now? If not, it gets {rule.extension} more minutes."
    if at_stake and not turn.ask(question, turn.state.living()[0] if turn.state.solo else None):
        turn.emit(SessionTimed(turn.now + timedelta(minutes=rule.extension)))
        return False
    end(turn, EndSession())
    return bool(at_stake)


def warn(turn: Turn) -> None:
    ends, now = turn.state.session_ends, turn.now
    if ends and now and ends - timedelta(minutes=turn.rules.session.warning) <= now < ends:
        warned = f"session/{ends.isoformat()}"
        if not turn.marked(warned):
            turn.mark(warned)
            turn.announce(f"The session ends in {count(-((now - ends) // timedelta(minutes=1)), 'minute')}.")


def end(turn: Turn, order: EndSession) -> None:
    rule, state = turn.rules.session, turn.state
    if state.session_ends:
        turn.emit(SessionTimed(None, over=True))
    turn.announce("The session is over.")
    if state.outside or not rule.escape_table:
        return
    if state.encounter:
        running.end(turn, "cancelled")
    for one in [one for one in state.living() if not one.hireling]:
        if rule.escape.attempt(turn, one, Trial("escape", "session.end")):
            turn.announce(f"{one.name} gets out safely.")
        else:
            roll_fortune(turn, rule.escape_table, Why("table", "session.end"), one, one.name)
    if state.anyone_alive():
        step_outside(turn)
