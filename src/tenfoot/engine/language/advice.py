"""A refusal as one viewer is told it, with the lines that would clear the way."""

from tenfoot.engine.language.writing import line_for
from tenfoot.errors import Refused
from tenfoot.model.viewer import Viewer
from tenfoot.words import listing


def told_to(viewer: Viewer, refusal: Refused) -> Refused:
    """The aside, and any remedy that is the referee's alone, may tell a secret, so only the referee gets them."""
    reason = f"{refusal.reason} {refusal.aside}".strip() if viewer.referee else refusal.reason
    remedies = [order for order in refusal.remedies if viewer.referee or not order.referee_only]
    lines = listing((f'"{line_for([order])}"' for order in remedies), "or")
    typing = refusal.typing or (f"Say {lines}." if remedies else "")
    return Refused(reason, code=refusal.code, facts=refusal.facts, typing=typing, remedies=remedies)
