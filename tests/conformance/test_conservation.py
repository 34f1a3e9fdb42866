"""No coin or thing appears or vanishes. All that the party gains or loses, some entry's facts account for."""

import random
from collections import Counter

import pytest
from support import GAMES
from support.players import attempt

from tenfoot import Crawl
from tenfoot.crawl import locked_game
from tenfoot.model.state import State

COPPERS = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 700}
HOUSE = """
extends = "{rules}"
light.tracked = false  # Burning a torch is no dealing.
encounters = {{ mechanic = "wandering", chance = 0, travel_hours = 6 }}
restocking.days = 0
town.platinum = 7  # No game's, so that a sum reckoned at any other rate shows.
sheet = {{ {sheet} }}
"""
HOARD = """
title = "{title}"
start = "1"
[[room]]
id = "1"
item = [
  {{ name = "coins", loose = true, coins = 777, metals = {{ cp = 133, sp = 211, ep = 7, gp = 300, pp = 9 }} }},
  {{ name = "{title} ruby", value = 120 }},
  {{ name = "{title} idol", value = 75, bulky = true }},
  {{ name = "{title} wand", value = 900, magical = true }},
]
[[passage]]
from = "1"
to = "outside"
kind = "opening"
"""
ANYWHERE = """
{a}: give {b} {n} coins|{a}: give {b} {n} sp|{a}: give {b} 1 {gear}|{a}: give {b} {thing}|{a}: kit {few} {gear}
set {a} dead|set {a} alive|harm all {harm}|undo|undo|undo 3|redo
"""
INSIDE = "take|take|take|{a}: take|drop {n} coins|drop {thing}|{a}: drop {gear}|leave|leave|leave|resupply|create party"
OUTSIDE = """
share|share after selling|share {n} gp|share {n} sp with {a}|{a}: pool {n} sp|{a}: pool|stow|sell|sell {thing}
sell {thing} for {n} gp|sell 1 {gear} for {n} cp|{a}: fetch {n} gp|fetch {n} sp|fetch {thing}|buy {few} {gear}
{a}: buy {few} {gear}|buy mule for {n} sp|{a}: pay {n} cp|pay {n} gp|resupply|town {few} days and resupply|sleep
bury {a}|travel {n}|visit first|visit second|visit first in {n} hours|visit second in {few} days|travel on
return|return after {few} days|create party
"""


def bare(name):
    """A thing that is put down where one of its name has lain is given a number."""
    return name.rstrip(" 0123456789")


def coppers(coins, metals):
    return 100 * (coins - sum(metals.values())) + sum(COPPERS[metal] * number for metal, number in metals.items())


def things_lying_about(game):
    for site in game.state.sites:
        there = State(site=game._stored.state_of(game.state, site))
        atlas = game._stored.atlas_of(game.state, site)
        yield from atlas.items(there, atlas.room(there, "1")).values()


def holdings(crawl):
    """Every coin's worth and every thing, in packs, purses and rooms."""
    with locked_game(crawl) as game:
        state, found = game.state, Counter()
        party = state.party
        assert sum(party.metals.values()) <= sum(one.coins for one in party.members)
        assert sum(party.banked_metals.values()) <= party.banked
        found["coppers"] = coppers(sum(one.coins for one in party.members), party.metals)
        found["coppers"] += coppers(party.banked, party.banked_metals)
        for one in party.members:
            found["coppers"] += sum(COPPERS.get(kind, 100) * number for kind, number in one.purse.items())
            assert min(one.coins, one.figures.get("pence", 0), *one.gear.values()) >= 0
            found.update(one.gear, coppers=100 * one.figures.get("pence", 0))
        found.update(bare(loot.name) for loot in party.loot)
        for item in things_lying_about(game):
            found.update(item.supplies, coppers=coppers(item.coins, item.metals))
            found.update([bare(item.name)] if item.value else [])
    return found


def accounted_for(entries):
    change = Counter()
    resupplying = any(entry.details.get("code") == "resupplied" for entry in entries)
    for facts in (entry.details | {"type": entry.type} for entry in entries):
        match facts.get("code") or facts["type"]:
            case "bought":
                change.update({facts["gear"]: facts["number"]}, coppers=-facts["coppers"])
            case "sold":
                change.update(dict.fromkeys(map(bare, facts["things"]), -facts["number"]), coppers=facts["coppers"])
            case "spent" | "debt_paid":
                change["coppers"] -= facts["coppers"]
            case "resupplied":
                change["coppers"] -= facts["coppers"] - facts["on_credit"]
            case "gear" if resupplying:
                change[facts["gear"]] += facts["by"]
            case "days_paid":
                change.update(provision=-facts["provisions"], coppers=-facts["upkeep"] - facts["wages"])
    return change


def newcomers_things(crawl):
    things = Counter()
    for one in crawl.view().characters:
        things.update(one.gear, coppers=100 * one.figures.get("pence", 0))
    return things


def chosen_line(rng, view):
    if view.over and rng.random() < 0.5:
        return "create party"
    lines = ANYWHERE if rng.random() < 0.3 else OUTSIDE if view.room is None else INSIDE
    names = [one.name for one in view.characters]
    return rng.choice(lines.strip().replace("\n", "|").split("|")).format(
        a=rng.choice(names),
        b=rng.choice(names),
        n=rng.choice([1, 3, 7, 25, 60]),
        few=rng.randint(1, 5),
        harm=rng.choice([0, 1, 99]),
        gear=rng.choice(["torch", "provision", "spike", "oil"]),
        thing=rng.choice(view.treasure or ["ruby"]),
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", GAMES)
def test_no_coin_or_thing_appears_or_vanishes(rules, seed, tmp_path):
    sheet = "peculiarities = 0" if rules == "dan-rulez" else ""  # A newcomer is then asked nothing.
    (tmp_path / "house.toml").write_text(HOUSE.format(rules=rules, sheet=sheet), encoding="utf-8")
    for title in ("first", "second"):
        (tmp_path / f"{title}.toml").write_text(HOARD.format(title=title), encoding="utf-8")
    crawl = Crawl.new(tmp_path / "house.toml", dungeon=tmp_path / "first.toml", seed=seed)
    for line in ("add hireling Wat", "leave", f"visit {tmp_path / 'second.toml'}", "return"):
        crawl.do(line)
    rng, journal, taken = random.Random(seed), crawl._game.journal, Counter()
    after_line = {journal.head: holdings(crawl)}
    for _ in range(250):
        line, before = chosen_line(rng, crawl.view()), holdings(crawl)
        if line.startswith("undo") and journal.head < 8:
            continue
        outcome, after = attempt(crawl, line), holdings(crawl)
        if isinstance(outcome, str):
            assert after == before, line
            continue
        taken[line.split(": ")[-1].split()[0]] += 1
        if line.startswith(("undo", "redo")):
            assert after == after_line[journal.head], line
        else:
            before.update(accounted_for(outcome))
            before.update(newcomers_things(crawl) if line == "create party" else {})
            assert after == before, line
        after_line[journal.head] = after
    assert {"share", "give", "buy", "set", "undo", "visit"} <= set(taken)
