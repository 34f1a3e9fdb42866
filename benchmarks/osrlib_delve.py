"""The delve of speed.py in osrlib 2.0.0, which needs Python 3.14."""

from collections.abc import Callable
from itertools import product

from osrlib.core import alignment, character, clock, rng, ruleset
from osrlib.crawl import adventure, commands, dungeon, party, session

TURNS = 20
CALLINGS = ("fighter", "thief", "cleric", "fighter")

_ONE_ROOM = dungeon.LevelSpec(number=1, width=1, height=1, entrance=(0, 0))
_WORLD = adventure.Adventure(
    name="One room",
    town=adventure.TownSpec(name="Home", travel_turns={"pit": 1}),
    dungeons=(dungeon.DungeonSpec(id="pit", name="The pit", levels=(_ONE_ROOM,)),),
)


def theirs(seed: int) -> Callable[[], int]:
    game = session.GameSession.new(_party(), _WORLD, seed=seed)
    ids = [one.id for one in game.party.members]

    def order(command: commands.Command) -> None:
        if not (outcome := game.execute(command)).accepted:
            raise RuntimeError(outcome.rejections)

    order(commands.GrantItem(character_id=ids[0], item_id="lantern"))
    order(commands.GrantItem(character_id=ids[0], item_id="tinder_box"))
    order(commands.EnterDungeon(dungeon_id="pit"))
    order(commands.GrantItem(character_id=ids[0], item_id="oil_flask"))
    while not game.party_light()[0]:  # Striking a light can fail.
        order(commands.LightSource(character_id=ids[0], item_id="lantern"))

    def delve() -> int:
        # osrlib refuses a second search by one character for one thing.
        searches, start = product(("room_traps", "secret_doors", "construction"), ids), game.clock.rounds
        while (turn := game.clock.rounds // clock.ROUNDS_PER_TURN - start // clock.ROUNDS_PER_TURN) < TURNS:
            if game.mode is not commands.SessionMode.EXPLORING:
                break
            if turn % 2:
                sought, searcher = next(searches)
                order(commands.Search(character_id=searcher, kind=sought))
            else:
                order(commands.Rest(kind="turn"))
        return turn

    return delve


def _party() -> party.Party:
    dice = rng.RngStreams(master_seed=7).get(character.CHARACTER_CREATION_STREAM)
    common = {"alignment": alignment.Alignment.NEUTRAL, "ruleset": ruleset.Ruleset(), "stream": dice}
    return party.Party(members=[character.create_character(name=c, class_id=c, **common).character for c in CALLINGS])
