"""Notices about the table's own business."""

from tenfoot.model.events.base import Notice


class Said(Notice, frozen=True, tag="said"):
    """An author's own words: a dungeon's, a table's, or another package's mechanic's."""

    words: str


class OracleAnswered(Notice, frozen=True, tag="oracle_answered"):
    question: str
    yes: bool


class SessionEnding(Notice, frozen=True, tag="session_ending"):
    minutes: int


class SessionOver(Notice, frozen=True, tag="session_over"):
    pass


class LineCutShort(Notice, frozen=True, tag="line_cut_short"):
    """A line was refused part way through. What it had done stands."""

    refusal: str
    words: str


class Rewound(Notice, frozen=True, tag="rewound"):
    undone: bool
    lines: int
    line: str
    override: bool
    answer: bool = False
    sent: str = ""
    """The kind of order, if a page sent one with nothing filled in."""


class EffectsCutShort(Notice, frozen=True, tag="effects_cut_short"):
    cause: str


class EffectMisnamed(Notice, frozen=True, tag="effect_misnamed"):
    cause: str
    kind: str
    name: str
