"""Which files a crawl can give just now."""

from tenfoot.engine.game import Game
from tenfoot.prep.played_dungeon import has_dungeon
from tenfoot.views.entries import Role

SECRET = frozenset({"dungeon", "rules"})


def downloads_offered(game: Game, role: Role) -> set[str]:
    """Each KIND for which `files/KIND` is worth asking."""
    state = game.state
    kinds = {"crawl", "journal", "map", "sheet", "rules"}
    if any(game.rules.sheet.holds(one) for one in state.party.members if not one.dead):
        kinds |= {"party", "party-csv"}
    if has_dungeon(game.atlas, state):
        kinds.add("dungeon")
    return kinds if role == "referee" else kinds - SECRET
