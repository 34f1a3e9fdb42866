"""An encounter die whose faces each have an effect."""

from collections.abc import Callable
from typing import Annotated, Literal

from tenfoot.model.events.clock import TimerEnded
from tenfoot.model.fields import Name, Text, about, limits
from tenfoot.procedures.core.actors import has, use_up
from tenfoot.procedures.core.context import Turn, Why
from tenfoot.procedures.core.inline_dice import read_out
from tenfoot.procedures.core.settings import Rules, Settings
from tenfoot.procedures.encounters import running, signs
from tenfoot.procedures.schedules.base import Schedule
from tenfoot.procedures.time import light, rest
from tenfoot.words import sentence

Effect = Literal["nothing", "encounter", "signs", "light", "fatigue", "provision", "spell"]


class Face(Settings, frozen=True):
    effect: Annotated[Effect, about("What happens. With a choice, what happens on a yes.")] = "nothing"
    text: Annotated[Text, about("Words for the whole table.")] = ""
    table: Annotated[Name, about("A table to roll on and read out.")] = ""
    choice: Annotated[Text, about("A yes-or-no question for the party.")] = ""
    otherwise: Annotated[Effect, about("What happens on a no.")] = "nothing"

    def __str__(self) -> str:
        if self.choice:
            return f'"{self.choice}" ({self.effect} if so, {self.otherwise} if not)'
        return f"a roll on {self.table}" if self.table and self.effect == "nothing" else self.effect


class EncounterDie(Schedule, frozen=True, kw_only=True, tag="die"):
    """One die, with an effect for each face."""

    faces: Annotated[
        tuple[Face, ...],
        limits(min_length=2, max_length=20),
        about("Each face in turn, from 1. A word stands for its effect."),
    ]

    def check(self, turn: Turn) -> None:
        key = self._key() if turn.state.dice == "all" else ""
        why = Why("encounter", "encounter.roll", secret=True, label=key)
        face = self.faces[turn.pick(len(self.faces), why, band=lambda nth: self.faces[nth])]
        if face.text:
            turn.announce(sentence(face.text))
        if face.table:
            turn.announce(sentence(read_out(turn, face.table, Why("table", "encounter.roll", secret=True))))
        chosen = not face.choice or turn.ask(face.choice, turn.state.living()[0])
        if effect := _EFFECTS.get(face.effect if chosen else face.otherwise):
            effect(turn)

    def _key(self) -> str:
        """The faces that matter, for whoever rolls the die by hand."""
        return ", ".join(f"{number} {face}" for number, face in enumerate(self.faces, start=1) if face != Face())

    def effects(self) -> set[Effect]:
        return {effect for face in self.faces for effect in (face.effect, face.otherwise)}

    def tables_called(self) -> tuple[str, ...]:
        return (*(face.table for face in self.faces if face.table), *[signs.BUSINESS] * ("signs" in self.effects()))

    def explain(self) -> Rules:
        yield from self.cadence("encounter.roll")
        faces = "; ".join(f"{number} {face}" for number, face in enumerate(self.faces, start=1))
        yield "encounter.roll", f"Roll a d{len(self.faces)}: {faces}."
        yield "encounter.now", "An encounter is happening now, with no time to prepare."
        if "signs" in self.effects():
            yield "encounter.signs", "Signs tell of something coming, going on nearby or just gone, without its name."
            yield "encounter.signs", "What is coming arrives after the next turn, unless the party leaves or hides."
            yield "encounter.signs", 'Otherwise it is the next thing met, and the party may "seek" it.'


def _light_fails(turn: Turn) -> None:
    if burning := [flame for flame in turn.state.lights if flame.lit and not flame.magical]:
        light.fail(turn, burning[0])


def _hunger(turn: Turn) -> None:
    if has(turn, "provision"):
        use_up(turn, "provision")
        turn.announce("The party uses up a provision.")
    else:
        turn.announce("The party has nothing to eat.")
        rest.tire(turn)


def _spell_ends(turn: Turn) -> None:
    if spells := [timer for timer in turn.state.timers if timer.effect not in ("", "dying")]:
        turn.emit(TimerEnded(spells[0].name, spells[0].secret))


_EFFECTS: dict[Effect, Callable[[Turn], None]] = {
    "encounter": running.meet_wanderers,
    "signs": signs.give,
    "light": _light_fails,
    "fatigue": rest.tire,
    "provision": _hunger,
    "spell": _spell_ends,
}
