"""An encounter die whose faces each have an effect."""

from collections.abc import Callable
from typing import Annotated, Literal

from tenfoot.model.events.clock import TimerEnded
from tenfoot.model.fields import Name, Text, about, limits
from tenfoot.procedures.core.actors import has, use_up
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.inline_dice import read_out
from tenfoot.procedures.core.settings import RuleTexts, Settings
from tenfoot.procedures.encounters import running, signs
from tenfoot.procedures.schedules.base import Schedule
from tenfoot.procedures.time import light, rest
from tenfoot.words import sentence

FaceEffect = Literal["nothing", "encounter", "signs", "light", "fatigue", "provision", "spell"]


class Face(Settings, frozen=True):
    effect: Annotated[FaceEffect, about("What happens. With a choice, what happens on a yes.")] = "nothing"
    text: Annotated[Text, about("Words for the whole table.")] = ""
    table: Annotated[Name, about("A table to roll on and read out.")] = ""
    choice: Annotated[Text, about("A yes-or-no question for the party.")] = ""
    otherwise: Annotated[FaceEffect, about("What happens on a no.")] = "nothing"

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

    def check(self, ctx: Context) -> None:
        key = self._key() if ctx.state.table.dice == "all" else ""
        reason = RollReason("encounter", "encounter.roll", secret=True, label=key)
        face = self.faces[ctx.pick(len(self.faces), reason, bucket=lambda nth: self.faces[nth])]
        if face.text:
            ctx.announce(sentence(face.text))
        if face.table:
            ctx.announce(sentence(read_out(ctx, face.table, RollReason("table", "encounter.roll", secret=True))))
        chosen = not face.choice or ctx.ask(face.choice, ctx.state.party.living()[0])
        if effect := _EFFECTS.get(face.effect if chosen else face.otherwise):
            effect(ctx)

    def _key(self) -> str:
        """The faces that matter, for whoever rolls the die by hand."""
        return ", ".join(f"{number} {face}" for number, face in enumerate(self.faces, start=1) if face != Face())

    def effects(self) -> set[FaceEffect]:
        return {effect for face in self.faces for effect in (face.effect, face.otherwise)}

    def tables_called(self) -> tuple[str, ...]:
        return (*(face.table for face in self.faces if face.table), *[signs.BUSINESS] * ("signs" in self.effects()))

    def explain(self) -> RuleTexts:
        yield from self.cadence("encounter.roll")
        faces = "; ".join(f"{number} {face}" for number, face in enumerate(self.faces, start=1))
        yield "encounter.roll", f"Roll a d{len(self.faces)}: {faces}."
        yield "encounter.now", "An encounter is happening now, with no time to prepare."
        if "signs" in self.effects():
            yield "encounter.signs", "Signs tell of something coming, going on nearby or just gone, without its name."
            yield "encounter.signs", "What is coming arrives after the next turn, unless the party leaves or hides."
            yield "encounter.signs", 'Otherwise it is the next thing met, and the party may "seek" it.'


def _light_fails(ctx: Context) -> None:
    if burning := [flame for flame in ctx.state.party.lights if flame.lit and not flame.magical]:
        light.fail(ctx, burning[0])


def _hunger(ctx: Context) -> None:
    if has(ctx, "provision"):
        use_up(ctx, "provision")
        ctx.announce("The party uses up a provision.")
    else:
        ctx.announce("The party has nothing to eat.")
        rest.tire(ctx)


def _spell_ends(ctx: Context) -> None:
    if spells := [timer for timer in ctx.state.party.timers if timer.effect not in ("", "dying")]:
        ctx.emit(TimerEnded(spells[0].name, spells[0].secret))


_EFFECTS: dict[FaceEffect, Callable[[Context], None]] = {
    "encounter": running.meet_wanderers,
    "signs": signs.give,
    "light": _light_fails,
    "fatigue": rest.tire,
    "provision": _hunger,
    "spell": _spell_ends,
}
