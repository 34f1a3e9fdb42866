"""Recaps as messages for a chat: plain, short enough to send, and calling on nobody."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap

from tenfoot.engine.game import Game
from tenfoot.model.viewer import Viewer
from tenfoot.views.entries import log_of
from tenfoot.views.recap.happenings import happenings
from tenfoot.views.recap.lines import Recap, RecapPart
from tenfoot.views.recap.spans import SessionSpan
from tenfoot.views.recap.whole import recap_of
from tenfoot.words import harmless

MESSAGE_LENGTH = 2000
_ROOM = MESSAGE_LENGTH - len("(9999/9999)\n")
# What opens a mention, a channel, a link or a run of markup. A chat has no escapes that all its kinds obey.
_OBEYED = re.compile(r"[@#<\]*_~|`]|:(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def chat_for(game: Game, viewer: Viewer, spans: list[SessionSpan], one: SessionSpan | None) -> list[str]:
    """The recap of one session, or with None what happened in each."""
    if one:
        return chat_messages([recap_of(game, viewer, one)])
    logs = ((span, log_of(game.journal.records(span.first, span.last), viewer)) for span in spans)
    return chat_messages(Recap(span.title, [RecapPart("What happened", happenings(log))]) for span, log in logs)


def chat_messages(recaps: Iterable[Recap]) -> list[str]:
    """They are numbered if there are several."""
    messages = [""]
    for piece in (piece for recap in recaps for line in _lines(recap) for piece in _pieces(inert(line))):
        if _length(messages[-1]) + _length(piece) >= _ROOM:
            messages.append("")
        messages[-1] += f"{piece}\n"
    if len(messages) == 1:
        return [messages[0].strip()]
    return [f"({nth}/{len(messages)})\n{text.strip()}" for nth, text in enumerate(messages, start=1)]


def inert(text: str) -> str:
    """Text on one line, with a space of no width after each mark that a chat would obey."""
    return _OBEYED.sub("\\g<0>\N{ZERO WIDTH SPACE}", " ".join(harmless(text).split()))


def _lines(recap: Recap) -> Iterator[str]:
    yield recap.title
    for part in recap.parts:
        yield from ("", part.heading)
        yield from (f"• {line.label}: {line.text}" for line in part.lines)
    yield ""


def _pieces(line: str) -> list[str]:
    return [line] if _length(line) < _ROOM else wrap(line, _ROOM // 2 - 1)


def _length(text: str) -> int:
    """As a chat counts it, with two for an emoji."""
    return len(text.encode("utf-16-le")) // 2
