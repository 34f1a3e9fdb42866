"""Gives rooms their names, descriptions and cues. It looks only at the floor plan, so it can give no secret away."""

from msgspec.structs import replace

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.themes import Fit, RoomDressing, common, worded
from tenfoot.generator.wings import Wing
from tenfoot.model.dungeon import Room
from tenfoot.model.geometry import squares

_SMALL, _LARGE = 6, 20
_COMMON_ROOMS_MIXED_IN = 5


def suits(dressing: RoomDressing, room: Room) -> bool:
    """Whether the dressing agrees with the map."""
    size = len(squares(room))
    true: dict[Fit, object] = {
        "": True, "small": size <= _SMALL, "modest": size < _LARGE, "large": size >= _LARGE,
        "round": room.round, "wet": room.water,
    }  # fmt: skip
    return bool(true[dressing.fit]) and not (dressing.dry and room.water)


class Scenery:
    def __init__(self, dice: GeneratorDice, wing: Wing, entrance: str) -> None:
        self._dice, self._wing, self._entrance = dice, wing, entrance
        tables = common()
        usual = dice.shuffled(tables.rooms)
        self._dressings = Deck(
            dice, [*wing.theme.rooms, *usual[:_COMMON_ROOMS_MIXED_IN]], usual[_COMMON_ROOMS_MIXED_IN:]
        )
        self._corridors = Deck(dice, wing.theme.corridors + tables.corridors)
        self._columns = Deck(dice, wing.theme.columns + tables.columns)
        self._water, self._rounds = Deck(dice, tables.water), Deck(dice, tables.rounds)

    def describe(self, room: Room) -> tuple[Room, str]:
        """The room with words for what it lacked, and the tell of the hiding place that they suggest, if any."""
        if room.text:
            return room, ""
        if room.kind == "corridor" or room.name:  # A dressing would be at odds with the name that it has.
            return replace(room, text=self._text(room, RoomDressing("", self._corridors.deal()))), ""
        dressing = self._dressing(room)
        cues = {cue: getattr(room, cue) or getattr(dressing, cue) for cue in ("sound", "smell", "glow", "air")}
        return replace(room, name=dressing.name, text=self._text(room, dressing), **cues), dressing.tell

    def _dressing(self, room: Room) -> RoomDressing:
        if room.id == self._entrance:
            return self._dice.pick(self._wing.theme.entrances)
        if room.id == self._wing.heart:
            return self._wing.plot.room
        return self._dressings.deal(lambda dressing: suits(dressing, room))

    def _text(self, room: Room, dressing: RoomDressing) -> str:
        """The dressing's text, and one sentence for the most striking thing on the map that it does not mention."""
        text = worded(self._dice, dressing.text)
        if room.water and dressing.fit != "wet":
            return f"{text} {self._water.deal()}"
        if room.round and dressing.fit != "round":
            return f"{self._rounds.deal()} {text}"
        return f"{text} {self._columns.deal()}" if room.columns else text
