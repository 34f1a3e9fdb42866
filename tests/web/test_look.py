"""Every state is legible, labelled and large enough to tap, on a phone and on a laptop."""

from pathlib import Path

import pytest
from support import scenes

pytestmark = pytest.mark.xdist_group("look")

AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")


@pytest.mark.parametrize("scene", scenes.SCENES, ids=lambda scene: scene.__name__)
def test_contrast_names_and_targets(scene, server, visit):
    page = visit(phone=True)
    scene(server, page)
    assert page.evaluate(AUDIT, 44) == []
    page.set_viewport_size({"width": 1280, "height": 720})
    assert page.evaluate(AUDIT, 36) == []
    if scene in (
        scenes.exploring,
        scenes.book,
        scenes.adventure,
        scenes.encounter,
        scenes.lever,
        scenes.mixed,
        scenes.solo,
        scenes.book_fight,
    ):
        assert page.evaluate(
            "[...document.querySelectorAll('html, .act, .side')].every(e => e.scrollHeight <= e.clientHeight)"
        )
