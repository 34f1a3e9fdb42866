"""Picks sentences out of a description."""

import re
from collections.abc import Iterable

_END = r" (?<=[.!?] )(?<!\bvs\. ) *(?=[A-Z])"


def sentences_with(text: str, cues: Iterable[str]) -> list[str]:
    """The sentences that have any of these, in any case. Most text has none, and is not cut up."""
    lowered = text.lower()
    present = [cue for cue in cues if cue in lowered]
    if not present:
        return []
    lines = [line for line, low in zip(text.split("\n"), lowered.split("\n"), strict=True) if _has(low, present)]
    return [sentence for line in lines for sentence in re.split(_END, line) if _has(sentence.lower(), present)]


def _has(lowered: str, cues: list[str]) -> bool:
    return any(map(lowered.__contains__, cues))
