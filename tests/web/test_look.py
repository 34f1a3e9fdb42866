"""Every state is legible, labelled and large enough to tap, on a phone and on a laptop."""

from pathlib import Path

import pytest
from support import scenes

pytestmark = pytest.mark.xdist_group("look")

AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
MUST_FIT = ("exploring", "book", "adventure", "encounter", "lever", "mixed", "solo", "book_fight")
"""The default screens, on which nothing but the story may scroll."""
IN_EVERY_RUN = (*MUST_FIT, "start", "players", "sheet", "rules", "in_town", "own_seat", "declarations", "recap")


def case_of(scene):
    return pytest.param(scene, id=scene.__name__, marks=() if scene.__name__ in IN_EVERY_RUN else pytest.mark.trial)


@pytest.mark.parametrize("scene", [case_of(scene) for scene in scenes.SCENES])
def test_contrast_names_and_targets(scene, server, visit):
    page = visit(phone=True)
    scene(server, page)
    assert page.evaluate(AUDIT, 44) == []
    page.set_viewport_size({"width": 1280, "height": 720})
    assert page.evaluate(AUDIT, 36) == []
    if scene.__name__ in MUST_FIT:
        assert page.evaluate(
            "[...document.querySelectorAll('html, .act, .side')].every(e => e.scrollHeight <= e.clientHeight)"
        )
