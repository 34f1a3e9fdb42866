"""What came of a line, in a few sentences, for a screen on which the story is out of sight."""

from collections.abc import Iterable

from tenfoot.views.entries import Entry

_MOST = 4
_FEWEST = 2
"""Lesser news is told only to make up this many sentences."""
_GRAVEST_FIRST = (
    "party_lost", "died", "encounter_ended", "trap_fired", "fell", "encounter", "harmed", "wounded", "light_out",
    "condition", "entered", "found",
)  # fmt: skip
_LESSER = len(_GRAVEST_FIRST) + 1


def gist_of(entries: Iterable[Entry]) -> str:
    """What matters most, in the order in which it happened. It says so if anything is left out."""
    news = [one for one in entries if one.type not in ("roll", "turn", "hint", "question") and one.words]
    # Only the last room is where the party is, and only the last harm to a figure says what is left of it.
    latest = {_subject(one) or at: at for at, one in enumerate(news)}
    ranked = sorted((_rank(news[at]), at) for at in latest.values())[:_MOST]
    chosen = sorted(at for nth, (rank, at) in enumerate(ranked) if rank < _LESSER or nth < _FEWEST)
    told = [news[at].words.partition("\n")[0] for at in chosen]
    if told != [one.words for one in news]:
        told.append("The Story tab has more.")
    return " ".join(told)


def _subject(entry: Entry) -> tuple[str, ...]:
    if entry.type == "harmed":
        return entry.type, entry.details["who"], entry.details["figure"]
    return (entry.type,) if entry.type == "entered" else ()


def _rank(entry: Entry) -> int:
    """What befalls a foe comes after all that befalls the party."""
    if entry.type not in _GRAVEST_FIRST:
        return _LESSER
    return len(_GRAVEST_FIRST) if entry.details.get("foe") else _GRAVEST_FIRST.index(entry.type)
