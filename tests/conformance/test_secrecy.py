"""Dungeons that differ only in unfound secrets look the same to players until a secret shows itself."""

import random
import tomllib

import pytest
from support import BUILT_IN, EXAMPLES
from support.players import attempt, choose_line
from support.secrets_kept import shows_a_secret, with_secrets_at_the_door, without_secrets

from tenfoot import Crawl
from tenfoot.formats.dungeons import SAMPLE
from tenfoot.formats.toml_writer import as_toml


@pytest.fixture(scope="module")
def dungeons(tmp_path_factory):
    sample = tomllib.loads(SAMPLE.read_text(encoding="utf-8"))
    paths = []
    for dungeon in (without_secrets(sample), sample, with_secrets_at_the_door(sample)):
        paths.append(tmp_path_factory.mktemp("dungeons") / "dungeon.toml")
        paths[-1].write_text("\n".join(f"{key} = {as_toml(value)}" for key, value in dungeon.items()), encoding="utf-8")
    return paths


def seen(crawl):
    return crawl.view("player"), [crawl.complete(start, "player") for start in ("go ", "take ", "disarm ", "set ")]


@pytest.mark.parametrize("rules", [*BUILT_IN, *EXAMPLES], ids=lambda rules: getattr(rules, "stem", rules))
def test_players_cannot_tell_two_dungeons_apart_by_their_unfound_secrets(rules, dungeons):
    compared = 0
    for seed in range(12):
        plain, secretive = (Crawl.new(rules, dungeon=path, seed=seed) for path in (dungeons[0], dungeons[1 + seed % 2]))
        if shows_a_secret(plain.log("player"), secretive.log("player")):
            continue
        rng, told = random.Random(seed), 0
        for _ in range(80):
            assert seen(plain) == seen(secretive)
            line = choose_line(rng, plain.view("player"), referee=False)
            if plain.view().asking and not plain.view("player").asking:
                line, role = "no", "referee"
            else:
                role = "player"
            refusals = [attempt(crawl, line, role) for crawl in (plain, secretive)]
            logs = [crawl.log("player")[told:] for crawl in (plain, secretive)]
            if shows_a_secret(*logs):
                break
            assert logs[0] == logs[1], (seed, line)
            assert role == "referee" or refusals[0] == refusals[1], (seed, line)
            compared, told = compared + 1, told + len(logs[0])
    assert compared > 40
