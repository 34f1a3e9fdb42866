"""Plays random lines under every ruleset and example, from every seat. Usage: [LINES [FIRST_SEED]]

A crawl is a function of its seed, so a fault can be played again by giving that seed.
"""

import json
import random
import signal
import sys
import time
import traceback
from collections import Counter
from datetime import timedelta
from itertools import count

import msgspec
from support import EFFECTS_DUNGEON, EXAMPLES, GAMES, GRANARY
from support.players import EVENING, choose_line

from benchmarks.strain import ROOT, garbling
from tenfoot import Crawl, TenfootError
from tenfoot.crawl import locked_game
from tenfoot.engine.history import standing
from tenfoot.engine.language.sent import line_of
from tenfoot.engine.odds.setup import GameCopy
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.text import confined_to
from tenfoot.generator import generate
from tenfoot.model.state import State
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.playtest.forecast import Forecaster
from tenfoot.prep.handouts import journal_markdown, map_svg, turn_sheet
from tenfoot.rulesets.loading import load_rules
from tenfoot.store.crawl_file import _record_decoder
from tenfoot.web.pages import frame_of
from tenfoot.web.screen_model import Screen, ScreenModel

LINES_A_CRAWL = 250
SECONDS_A_CRAWL = 15
DRAW_EVERY = 100
RULES = (*GAMES, *(path.name for path in EXAMPLES))
WRITTEN = [
    read_dungeon(one) for one in ("sample", EFFECTS_DUNGEON, GRANARY, ROOT / "examples/adventures/beekeepers-tomb")
]
SETTINGS = [
    (f"{section}.{name}", json.dumps(value))
    for rules in GAMES
    for section, settings in msgspec.to_builtins(load_rules(rules)).items()
    if isinstance(settings, dict)
    for name, value in settings.items()
    if not isinstance(value, dict)
]


def begin(rng, seed):
    dungeon = rng.choice([lambda: None, lambda: rng.choice(WRITTEN), lambda: generate(seed, rng.randint(3, 15))])()
    party, solo = "none" if rng.random() < 0.15 else None, bool(dungeon and not dungeon.partial) and rng.random() < 0.4
    crawl = Crawl.new(rng.choice(RULES), dungeon=dungeon, party=party, seed=seed, now=EVENING, solo=solo)
    crawl.do(f"dice {rng.choice(['engine', 'engine', 'engine', 'players', 'all'])}")
    return crawl


def next_line(rng, view, referee):
    line, chance = choose_line(rng, view, referee=referee), rng.random()
    if view.over and chance < 0.5:
        return rng.choice(["undo 5", "create Edda", "add character Zed"])
    if view.asking and view.asking.dice and chance > 0.5:
        return "roll"
    if chance < 0.01:
        return garbling.setting_line(rng, SETTINGS)
    return garbling.rare_line(rng) if chance < 0.07 else garbling.garbled(rng, line, view) if chance < 0.25 else line


def draw(rng, crawl, now):
    """A web frame holds the view, the offers, the outlook, the story and the map."""
    screen = Screen(rng.choice(["referee", "referee", "referee", "solo", "solo", "players", "players", "rules"]))
    with locked_game(crawl) as game:
        model = ScreenModel(game, screen, now)
        msgspec.json.encode([frame_of(screen.seat, model), model.view.as_dict()], enc_hook=str)
        if gambles := [offer.order for offer in model.offers if offer.is_gamble]:
            Forecaster(GameCopy.of(game), REFEREE if model.referee else PLAYERS).caption(line_of(rng.choice(gambles)))
    crawl.complete(rng.choice(["go ", "se", "set ", "cast "]), screen.role)


def stored_state(crawl):
    with locked_game(crawl) as game:
        return msgspec.json.decode(msgspec.json.encode(game.state), type=State)


def check_the_log(crawl):
    """The stored events must read back, and make the state that play made."""
    journal, rebuilt = crawl._game.journal, State()
    for record in standing(journal.records(0, journal.head)):
        for event in _record_decoder().decode(msgspec.json.encode(record)).events:
            event.apply(rebuilt)
    assert rebuilt == stored_state(crawl), "the log does not rebuild the state"


def play(seed, tally, said):
    rng = random.Random(seed)
    crawl, players_share = begin(rng, seed), rng.choice([0, 0.3, 0.8])
    for number in range(LINES_A_CRAWL):
        now, referee = EVENING + timedelta(minutes=2 * number), rng.random() >= players_share
        role = "referee" if referee else "player"
        said.append(line := next_line(rng, crawl.view(role), referee))
        before, began = stored_state(crawl) if number % 10 == 0 else None, time.process_time()
        try:
            crawl.do(line, role=role, now=now)
            tally["taken"] += 1
        except TenfootError:
            tally["refused"] += 1
            assert before in (None, before and stored_state(crawl)), "a refusal changed the state"
        if (took := time.process_time() - began) > 2:
            print(f"Seed {seed}: {line!r} took {took:.1f} s", flush=True)
        if rng.randrange(DRAW_EVERY) == 0:
            draw(rng, crawl, now)
            tally["frames"] += 1
    check_the_log(crawl)
    if seed % 10 == 0:
        journal_markdown(crawl, role), turn_sheet(crawl), crawl._game.setup.dungeon.rooms and map_svg(crawl, role)


def give_up(*_):
    raise TimeoutError(f"the crawl took {SECONDS_A_CRAWL} s of CPU")


def main(lines=1_000_000, first_seed=0):
    tally, faults = Counter(), Counter()
    signal.signal(signal.SIGVTALRM, give_up)
    for seed in count(first_seed):
        said = []
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_A_CRAWL)
        try:
            with confined_to(ROOT / "examples"):
                play(seed, tally, said)
        except Exception as error:
            faults[place := (type(error), *traceback.extract_tb(error.__traceback__)[-1][:2])] += 1
            if faults[place] == 1:
                print(f"Seed {seed}, after {said[-3:]!r}:\n{traceback.format_exc(-6)}", flush=True)
        tally["crawls"] += 1
        if tally["crawls"] % 200 == 0:
            print(f"{tally['crawls'] * LINES_A_CRAWL:,} lines", file=sys.stderr)
        if tally["taken"] + tally["refused"] >= lines:
            break
    print(f"{dict(tally)}; {faults.total()} faults of {len(faults)} kinds; {time.process_time():.0f} s of CPU")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
