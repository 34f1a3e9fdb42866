"""Finds which pieces of a map hang together."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

Piece = TypeVar("Piece")


def chains(pieces: Iterable[Piece], links: Iterable[tuple[Piece, Piece]]) -> dict[Piece, Piece]:
    """For each piece, the first of those that it is linked to, however distantly."""
    beside = defaultdict(list)
    for one, other in links:
        beside[one].append(other)
        beside[other].append(one)
    first: dict[Piece, Piece] = {}
    for piece in pieces:
        stack = [piece]
        while stack:
            if (at := stack.pop()) not in first:
                first[at] = piece
                stack += beside[at]
    return first
