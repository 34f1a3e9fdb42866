"""Writing a party out, so that it goes on to its next dungeon."""

from pathlib import Path
from typing import Literal

from tenfoot.crawl import Crawl, Source, locked_game
from tenfoot.engine.game import Game
from tenfoot.errors import BadFile, Refused
from tenfoot.formats.party_writer import party_csv, party_toml
from tenfoot.formats.text import write_new
from tenfoot.model.coins import in_words, metals_of, told
from tenfoot.model.party import Character, gear_name
from tenfoot.model.state import State


def export_party(crawl: Crawl, out: Source) -> None:
    """Write the survivors to a new file, as TOML or CSV by its extension."""
    path = Path(out)
    if path.suffix.lower() not in (".toml", ".csv"):
        raise BadFile(f"{path}: a party is written as TOML or CSV. End the name with .toml or .csv.")
    with locked_game(crawl) as game:
        text = party_text(game, "csv" if path.suffix.lower() == ".csv" else "toml")
    write_new(path, text)


def party_text(game: Game, kind: Literal["toml", "csv"]) -> str:
    """The survivors as a party file. The game must have been refreshed."""
    if all(one.dead for one in game.state.party.members):
        raise Refused(
            'There is nobody alive in the party to write out. Add someone with "add character NAME".', code="party_dead"
        )
    return (party_csv if kind == "csv" else party_toml)(_survivors(game.state), game.rules.sheet)


def _survivors(state: State) -> list[Character]:
    """The living characters. A sheet has no place for treasure, so it is gear if carried, and a note if banked."""
    party = {one.id: one.copy() for one in state.party.living()}
    leader = next(iter(party.values()))
    banked = told(state.party.banked, state.party.banked_metals)
    for one in state.party.members:
        if one.purse:
            coins = in_words(sum(one.purse.values()), metals_of(one.purse))
            party.get(one.id, leader).notes += (f"Banked: {coins}.",)
    for loot in state.party.loot:
        name = f"{loot.name} worth {loot.value}" if loot.value else loot.name
        if loot.banked:
            banked.append(name)
        else:
            gear = party.get(loot.carrier, leader).gear
            name = gear_name(f"{name} (bulky)" if loot.value and loot.bulky else name)
            gear[name] = gear.get(name, 0) + 1
    leader.notes += tuple(f"Banked: {thing}." for thing in banked)
    return list(party.values())
