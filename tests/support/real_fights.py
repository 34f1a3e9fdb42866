"""Fights played out with a crawl's own seeded dice, to hold estimated odds against."""

from collections import Counter

from tenfoot import Crawl
from tenfoot.engine.unrecorded import UnrecordedGame
from tenfoot.model.events.clock import CrawlEnded
from tenfoot.model.events.encounters import EncounterEnded
from tenfoot.model.events.party import Died
from tenfoot.model.orders import Fight
from tenfoot.model.viewer import REFEREE


def facing(rules, monsters):
    """The ready-made party, in an encounter that has yet to come to blows and in which nobody is surprised."""
    for seed in range(100):
        crawl = Crawl.new(rules, seed=seed)
        crawl.do(f"encounter {monsters}")
        met = crawl._game.state.encounter
        if met and not (met.round or met.party_surprised or met.foes_surprised or crawl.view().asking):
            return crawl
    raise AssertionError(f"No seed gives a plain encounter with {monsters}")


def fought_out(crawl, plays):
    """The share of so many fights that were won, had a death, and killed everyone. Every question is answered yes."""
    tally = Counter()
    for seed in range(plays):
        game = UnrecordedGame(crawl._game.situation(REFEREE), seed, lambda question: True)
        met = game.state.encounter
        while game.state.encounter is met:
            game.do([Fight(to_the_end=True)], REFEREE)
        ended = next(event for event in game.events if isinstance(event, EncounterEnded))
        tally["won"] += ended.outcome in ("won", "routed")
        tally["death"] += any(isinstance(event, Died) and not event.who.is_foe for event in game.events)
        tally["wipe"] += any(isinstance(event, CrawlEnded) for event in game.events)
    return {name: times / plays for name, times in tally.items()}
