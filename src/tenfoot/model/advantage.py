"""Rolling twice, to keep the better or the worse."""

from typing import Literal

Advantage = Literal["neither", "advantage", "disadvantage"]
Sway = tuple[str, Advantage]
"""A cause, and which of the two it gives. The cause is empty where a rule or the referee simply says so."""
