"""One change to a house-rules file changes that and nothing else."""

import random
import tomllib

import pytest

from tenfoot import Crawl
from tenfoot.errors import Refused
from tenfoot.rulesets.amending import with_change
from tenfoot.rulesets.changes import differences
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.rulesets.loading import load_rules
from tenfoot.rulesets.names import procedures_of
from tenfoot.rulesets.revising import RulesText

BY_HAND = """\
# For the Tuesday group.
Extends = 'classic'
doors.force = "3-in-6"

[Light]
Torch   = 4 # Cheap ones.

# Nobody likes resting.
[rest]
every = 12

[actions.pray]
effects = [
  { do = "heal", amount = "d4" }, # A small god.
  { do = "noise" },
]
"""


@pytest.fixture
def written(tmp_path):
    def write(text, *changes):
        (path := tmp_path / "house.toml").write_text(text, encoding="utf-8")
        file = RulesText(path, text)
        for setting, value in changes:
            file = file.with_change(setting, value)
        return file

    return write


def test_a_file_says_only_what_differs(written):
    file = written(
        'extends = "classic"\n',
        ("light.torch", "4"),
        ("rest.from", "old-school"),
        ("rest.every", "20"),
        ("movement.armour.light", "taken out"),
        ("actions", '{ "st. cuthbert" = {} }'),
        ("actions.st._cuthbert.effects", '[{ do = "noise" }]'),
        ("actions.st._cuthbert.effects.2", '{ do = "tire" }'),
        ("actions.st._cuthbert.effects.2", "moved up"),
        ("counters", "{ alarm = { limit = 6, start = 1 } }"),
        ("counters.alarm.limit", "taken out"),
    )
    assert tomllib.loads(file.text) == {
        "extends": "classic",
        "light": {"torch": 4},
        "rest": {"from": "old-school", "every": 20},
        "movement": {"armour": {"light": "taken out"}},
        "actions": {"st. cuthbert": {"effects": [{"do": "tire"}, {"do": "noise"}]}},
        "counters": {"alarm": {"start": 1}},
    }
    assert "light" not in file.rules.movement.armour
    for setting in ("light.torch", "rest.from", "movement.armour.light", "actions.st._cuthbert", "counters"):
        file = file.with_change(setting, "as it was")
    assert file.text == 'extends = "classic"\n'


@pytest.mark.parametrize(
    ("setting", "value", "was", "now"),
    [
        ("light.torch", "5", "Torch   = 4", "Torch   = 5"),
        ("actions.pray.effects.1.amount", '"d6"', '"d4"', '"d6"'),
        ("light.torch", "as it was", "[Light]\nTorch   = 4 # Cheap ones.\n\n", ""),
    ],
)
def test_the_rest_of_a_hand_written_file_is_left_as_it_is(written, setting, value, was, now):
    assert written(BY_HAND, (setting, value)).text == BY_HAND.replace(was, now)


def test_a_file_with_curled_quotes_keeps_its_remarks(written):
    file = written("# Mine.\nextends = “classic”\n", ("light.torch", "4"))
    assert file.text == '# Mine.\nextends = "classic"\n\n[light]\ntorch = 4\n'


def test_a_change_that_cannot_work_is_refused_in_the_words_of_the_page(written):
    with pytest.raises(Refused, match=r"Light, how long a torch burns \(light.torch\): it must be a whole number"):
        written(BY_HAND, ("light.torch", "long"))


def _random_change(rng, rules):
    setting = rng.choice(list(procedures_of(rules).values()))
    if rng.random() < 0.15:
        return f"{setting.key}.from", rng.choice(BUILT_IN)
    while setting.inner() and (len(setting.place) < 2 or rng.random() < 0.8):
        setting = rng.choice(list(setting.inner().values()))
    own = str(not setting.value) if isinstance(setting.value, bool) else str(rng.randint(1, 6))
    return setting.key, rng.choice([own, own, own, "taken out", "as it was", "moved up", "2-in-6"])


@pytest.mark.trial
@pytest.mark.parametrize("text", [BY_HAND, *(f'extends = "{game}"\n' for game in BUILT_IN)], ids=["hand", *BUILT_IN])
def test_a_file_takes_every_change_that_a_crawl_would(written, text):
    rng, file, taken = random.Random(text), written(text), 0
    for _ in range(40):
        change = _random_change(rng, file.rules)
        try:
            wanted = with_change(file.rules, file.parent, *change)
        except Refused:
            continue
        file, taken = file.with_change(*change), taken + 1
        assert procedures_of(file.rules) == procedures_of(wanted), change
    assert taken > 3
    assert all(line in file.text for line in text.splitlines() if line.startswith("#"))


def test_a_kept_ruleset_is_found_by_its_title_or_its_files_name(tmp_path, monkeypatch):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "grim.toml").write_text('extends = "classic"\ntitle = "B/X, but Grim"\nlight.torch = 2\n')
    assert "2 turns" in Crawl.new("grim", data=tmp_path).do("rule light")[0].text
    monkeypatch.setenv("TENFOOT_DATA", str(tmp_path))
    for name in ("grim", "B/X, but Grim", "bx-but-grim"):
        assert [one.setting.key for one in differences(load_rules("classic"), load_rules(name))] == ["light.torch"]
    with pytest.raises(Refused, match="B/X, but Grim"):
        load_rules("bx but grin")
