"""Lines that begin with a word of the game's own: an action that its rules add, or a way that is to be chosen.

Each is put into the usual words before it is read, so that the log holds a line that reads the same under any rules.
"""

import re

from tenfoot.dice.sources import Question
from tenfoot.engine.language.controls import Reply
from tenfoot.errors import Refused
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.own_rules.actions import split_name
from tenfoot.words import find, require

_PART = re.compile(r"\s*([^:=]+:\s*)?(.*)", re.DOTALL)


def in_usual_words(now: Situation, typed: str) -> str:
    question = now.knowledge.question()
    if question and way_named(question, typed):
        return f"choose {typed}"
    return ";".join(_with_act(now, part) for part in typed.split(";"))


def _with_act(now: Situation, part: str) -> str:
    parts = _PART.fullmatch(part)
    assert parts, "It matches any text"
    return f" {parts[1] or ''}act {parts[2]}" if split_name(now.rules.actions, parts[2]) else part


def way_named(question: Question, typed: str) -> str:
    return find(typed, {way: way for way in question.ways}) or ""


def answer_in(reply: Reply, question: Question) -> tuple[int | None, str]:
    """The value for the procedure, and the word for the log. A reply of the wrong kind is refused."""
    ways = question.ways
    if ways and reply.way:
        number = require(reply.way, {way: number for number, way in enumerate(ways, start=1)}, "way")
        return number, ways[number - 1]
    if ways and reply.value is not None and (0 < reply.value <= len(ways) or not reply.is_total):
        # A program that knows only yes and no can still go on, by the first way and the last.
        return reply.value, ways[(reply.value or len(ways)) - 1]
    if ways or reply.way or reply.is_total != bool(question.dice):
        raise Refused(f"{question.text} Answer with {question.wanted}.", code="not_understood")
    return reply.value, "" if question.dice else "yes" if reply.value else "no"
