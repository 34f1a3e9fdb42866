"""The end of the log as a screen tells it: a beat for each line, and in it a sentence for each thing that happened."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from tenfoot.engine.history import Journal, Record, standing
from tenfoot.model.events.table import Asked
from tenfoot.model.viewer import Viewer
from tenfoot.views.entries import Entry, entries_of


class Beat(NamedTuple):
    """What came of one line, and of the answers to its questions."""

    entries: list[Entry]
    replayable: bool
    """Whether the viewer may play it again with other rolls."""
    earlier: list[Entry]
    """Those of its entries that come before the start of the story."""

    @property
    def deaths(self) -> list[Entry]:
        """Those in the party."""
        return [one for one in (*self.earlier, *self.entries) if one.type == "died" and not one.details["foe"]]


class Roll(NamedTuple):
    entry: Entry
    name: str
    """What an override calls it, such as "attack#3"."""


class Sentence(Struct):
    """One thing that happened, or a run of turns in which nothing did, with the rolls behind it."""

    entry: Entry
    rolls: list[Roll]
    turns: list[int]
    """The turns that it stands for, or the one that ended after it."""
    earlier_edits: list[Entry] = []
    """For an edit of the dungeon, those that came straight before it."""


def story_of(journal: Journal, viewer: Viewer, *, most: int) -> list[Beat]:
    """The last so many entries. How far back that reaches never depends on lines that the audience is not told of."""
    reach = max(1, most // 3)
    while True:
        beats, room, whole = list[Beat](), most, reach > journal.head
        lines = _with_answers(standing(journal.records(max(0, journal.head + 1 - reach), journal.head)))
        # The first line within reach may have begun before it.
        for line in reversed(lines if whole else lines[1:]):
            told = [entry for record in line for entry in entries_of(record, viewer) if not _has_a_control(entry)]
            if entries := told[-room:]:
                beats.append(Beat(entries, viewer.referee and _can_be_played_again(line), told[:-room]))
                room -= len(entries)
            if not room:
                break
        if not room or whole:
            return beats[::-1]
        reach *= 2


def with_quiet_turns_joined(story: list[Beat]) -> list[Beat]:
    """Beats in a row in which only time passed become one, and so do edits.

    The last stays apart, so that it can be played again.
    """
    joined: list[Beat] = []
    for beat in story[:-1]:
        if joined and any(alike(beat) and alike(joined[-1]) for alike in (_is_quiet, _is_edit)):
            joined[-1] = joined[-1]._replace(entries=joined[-1].entries + beat.entries)
        else:
            joined.append(beat)
    return joined + story[-1:]


def sentences_of(beat: Beat) -> list[Sentence]:
    """A roll goes behind the sentence that it led to. One that led to nothing goes behind the sentence before."""
    made = Counter(entry.details["for"] for entry in beat.earlier if entry.type == "roll")
    sentences: list[Sentence] = []
    waiting: list[Roll] = []
    for entry in beat.entries:
        if entry.type == "roll":
            purpose = entry.details["for"]
            made[purpose] += 1
            waiting.append(Roll(entry, f"{purpose}#{made[purpose]}"))
        elif entry.type == "turn":
            _add_idle_rolls(sentences, waiting)
            _add_turn(sentences, entry)
            waiting = []
        elif sentences and entry.type == sentences[-1].entry.type == "dungeon_edited":
            sentences[-1].earlier_edits.append(sentences[-1].entry)
            sentences[-1].entry = entry
        else:
            sentences.append(Sentence(entry, waiting, []))
            waiting = []
    _add_idle_rolls(sentences, waiting)
    return sentences


def _add_idle_rolls(sentences: list[Sentence], rolls: list[Roll]) -> None:
    """Someone's open roll is news in itself, as when they have hit and have yet to roll the damage."""
    for roll in rolls:
        facts = roll.entry.details
        if not sentences or facts["for"] == "roll" or (facts["who"] and not roll.entry.secret):
            sentences.append(Sentence(roll.entry, [], []))
        sentences[-1].rolls.append(roll)


def _add_turn(sentences: list[Sentence], turn: Entry) -> None:
    """A turn gets a sentence only if the party did nothing in it."""
    last = sentences[-1] if sentences else None
    if last and last.entry.type == "turn":
        belongs = last.entry.details["activity"] == turn.details["activity"] and last.turns[-1] + 1 == turn.turn
    else:
        belongs = bool(last and not last.turns and sentences[0].entry.type != "turn")
    if not belongs:
        sentences.append(Sentence(turn, [], []))
    sentences[-1].turns.append(turn.turn)


def _is_quiet(beat: Beat) -> bool:
    return beat.entries[0].type == "turn" and all(entry.type in ("turn", "roll") for entry in beat.entries)


def _is_edit(beat: Beat) -> bool:
    return all(entry.type == "dungeon_edited" for entry in beat.entries)


def _with_answers(records: Iterable[Record]) -> list[list[Record]]:
    """Each line with all that was said until its last question was answered, which may include notes."""
    lines: list[list[Record]] = []
    asking = False
    for record in records:
        if lines and (asking or record.is_answer):
            lines[-1].append(record)
        else:
            lines.append([record])
        asks = bool(record.events) and isinstance(record.events[-1], Asked)
        asking = asks or (asking and not record.is_answer)
    return lines


def _can_be_played_again(line: list[Record]) -> bool:
    """An override reaches back over answers, but not over a note."""
    return bool(line[0].text) and all(record.is_answer for record in line[1:])


def _has_a_control(entry: Entry) -> bool:
    """Whether a button or a box on the screen already says it."""
    if entry.type == "question":
        return bool(entry.details["dice"])
    return entry.type == "hint" and not entry.words
