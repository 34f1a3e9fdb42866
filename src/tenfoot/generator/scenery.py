"""Gives rooms their names, descriptions and cues. It looks only at the floor plan, so it can give no secret away."""

from msgspec.structs import replace

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.themes import Fit, RoomDressing, common, worded
from tenfoot.generator.wings import Wing
from tenfoot.model.dungeon import Room
from tenfoot.model.geometry import squares

_SMALL, _LARGE = 6, 20
_COMMON_ROOMS_MIXED_IN = 5


def suits(scene: RoomDressing, room: Room) -> bool:
    """Whether the dressing agrees with the map."""
    size = len(squares(room))
    true: dict[Fit, object] = {
        "": True, "small": size <= _SMALL, "modest": size < _LARGE, "large": size >= _LARGE,
        "round": room.round, "wet": room.water,
    }  # fmt: skip
    return bool(true[scene.fit]) and not (scene.dry and room.water)


class Scenery:
    def __init__(self, chance: GeneratorDice, wing: Wing, entrance: str) -> None:
        self._chance, self._wing, self._entrance = chance, wing, entrance
        tables = common()
        usual = chance.shuffled(tables.rooms)
        self._scenes = Deck(
            chance, [*wing.theme.rooms, *usual[:_COMMON_ROOMS_MIXED_IN]], usual[_COMMON_ROOMS_MIXED_IN:]
        )
        self._corridors = Deck(chance, wing.theme.corridors + tables.corridors)
        self._columns = Deck(chance, wing.theme.columns + tables.columns)
        self._water, self._rounds = Deck(chance, tables.water), Deck(chance, tables.rounds)

    def describe(self, room: Room) -> tuple[Room, str]:
        """The room with words for what it lacked, and the tell of the hiding place that they suggest, if any."""
        if room.text:
            return room, ""
        if room.kind == "corridor" or room.name:  # A dressing would be at odds with the name that it has.
            return replace(room, text=self._text(room, RoomDressing("", self._corridors.deal()))), ""
        scene = self._scene(room)
        cues = {cue: getattr(room, cue) or getattr(scene, cue) for cue in ("sound", "smell", "glow", "air")}
        return replace(room, name=scene.name, text=self._text(room, scene), **cues), scene.tell

    def _scene(self, room: Room) -> RoomDressing:
        if room.id == self._entrance:
            return self._chance.pick(self._wing.theme.entrances)
        if room.id == self._wing.heart:
            return self._wing.plot.room
        return self._scenes.deal(lambda scene: suits(scene, room))

    def _text(self, room: Room, scene: RoomDressing) -> str:
        """The dressing's text, and one sentence for the most striking thing on the map that it does not mention."""
        text = worded(self._chance, scene.text)
        if room.water and scene.fit != "wet":
            return f"{text} {self._water.deal()}"
        if room.round and scene.fit != "round":
            return f"{self._rounds.deal()} {text}"
        return f"{text} {self._columns.deal()}" if room.columns else text
