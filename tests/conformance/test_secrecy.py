"""Dungeons that differ only in unfound secrets look the same to players until a secret shows itself."""

import random
import tomllib

import pytest
from support import EXAMPLES, GAMES, GRANARY, OWN_RULES, as_trial
from support.players import attempt, choose_line
from support.secrets_kept import shows_a_secret, with_secrets_at_the_door, without_secrets

from tenfoot import Crawl
from tenfoot.formats.dungeons import SAMPLE
from tenfoot.formats.toml_writer import as_toml


def written(folders, *dungeons):
    paths = [folders.mktemp("dungeons") / "dungeon.toml" for _ in dungeons]
    for path, dungeon in zip(paths, dungeons, strict=True):
        path.write_text("\n".join(f"{key} = {as_toml(value)}" for key, value in dungeon.items()), encoding="utf-8")
    return paths


@pytest.fixture(scope="module")
def dungeons(tmp_path_factory):
    sample = tomllib.loads(SAMPLE.read_text(encoding="utf-8"))
    return written(tmp_path_factory, without_secrets(sample), sample, with_secrets_at_the_door(sample))


@pytest.fixture(scope="module")
def granaries(tmp_path_factory):
    """Pairs without and with secrets. Each starts beside some of them, since random play seldom goes far."""
    granary = tomllib.loads(GRANARY.read_text(encoding="utf-8"))
    starts = (granary | {"start": room} for room in ("2", "4", "7", "8", "9"))
    return [written(tmp_path_factory, without_secrets(dungeon), dungeon) for dungeon in starts]


def seen(crawl):
    return crawl.view("player"), [crawl.complete(start, "player") for start in ("go ", "take ", "disarm ", "set ")]


def sleepers_woke(crawl):
    return any(entry.type == "woke" for entry in crawl.log())


def lines_compared(rules, paths, seed, most):
    """Plays the same lines in both dungeons until a secret shows, and gives how many there were."""
    plain, secretive = (Crawl.new(rules, dungeon=path, seed=seed) for path in paths)
    if shows_a_secret(plain.log("player"), secretive.log("player")):
        return 0
    rng, told = random.Random(seed), 0
    for compared in range(most):
        assert seen(plain) == seen(secretive)
        line = choose_line(rng, plain.view("player"), referee=False)
        if plain.view().asking and not plain.view("player").asking:
            line, role = "no", "referee"
        else:
            role = "player"
        refusals = [attempt(crawl, line, role) for crawl in (plain, secretive)]
        logs = [crawl.log("player")[told:] for crawl in (plain, secretive)]
        if shows_a_secret(*logs) or (logs[0] != logs[1] and sleepers_woke(secretive)):
            return compared
        assert logs[0] == logs[1], (seed, line)
        assert role == "referee" or refusals[0] == refusals[1], (seed, line)
        told += len(logs[0])
    return most


@pytest.mark.parametrize(
    "rules", [*GAMES, OWN_RULES, *map(as_trial, EXAMPLES)], ids=lambda rules: getattr(rules, "stem", rules)
)
def test_players_cannot_tell_two_dungeons_apart_by_their_unfound_secrets(rules, dungeons):
    assert sum(lines_compared(rules, (dungeons[0], dungeons[1 + seed % 2]), seed, 80) for seed in range(12)) > 40


@pytest.mark.parametrize("rules", GAMES)
def test_nor_by_hidden_levers_or_sleepers(rules, granaries):
    assert sum(lines_compared(rules, pair, seed, 30) for seed, pair in enumerate(granaries)) > 30
