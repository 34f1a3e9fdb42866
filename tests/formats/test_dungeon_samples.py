"""Every real export, under every ruleset."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BUILT_IN, SHARED
from support.players import random_play

from tenfoot import BadFile, Crawl
from tenfoot.formats.dungeons import read_dungeon

EXPORTS = sorted(path for maker in ("donjon", "watabou") for path in (SHARED / "samples" / maker).glob("*.json"))
OPENINGS = [b"", b'{"rects":', b'{"cells":[[', b'[[room]]\nid = "1"\n', b"\xff\xfe"]


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.stem)
def test_a_real_export_can_be_played(path, rules):
    crawl = Crawl.new(rules, dungeon=path, seed=1)
    crawl.do("wait 1")
    assert crawl.view().turn == 1
    assert any(not isinstance(result, str) for _, _, result in list(random_play(crawl, 1, 8)))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(OPENINGS), st.binary(max_size=20))
def test_any_bytes_give_a_dungeon_or_a_bad_file(tmp_path_factory, opening, data):
    path = tmp_path_factory.getbasetemp() / "any-dungeon"
    path.write_bytes(opening + data)
    with suppress(BadFile):
        assert read_dungeon(path).rooms
