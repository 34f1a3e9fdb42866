"""An encounter die whose faces each have an effect."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tenfoot.model.causes import Cause
from tenfoot.model.effects import (
    DarkenEffect,
    Effect,
    Effects,
    EndSpellEffect,
    HungerEffect,
    RollEffect,
    SignsEffect,
    SummonEffect,
    TireEffect,
    name_of,
    nested,
)
from tenfoot.model.events.notices.table import Said
from tenfoot.model.fields import Name, Text, about, limits
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings
from tenfoot.procedures.encounters import signs
from tenfoot.procedures.schedules.base import Schedule
from tenfoot.words import listing, sentence

FaceEffect = Literal["nothing", "encounter", "signs", "light", "fatigue", "provision", "spell"]

_SHORT_FOR: dict[FaceEffect, tuple[Effect, ...]] = {
    "nothing": (),
    "encounter": (SummonEffect(),),
    "signs": (SignsEffect(),),
    "light": (DarkenEffect(),),
    "fatigue": (TireEffect(),),
    "provision": (HungerEffect(),),
    "spell": (EndSpellEffect(),),
}


class Face(Settings, frozen=True):
    effect: Annotated[FaceEffect, about("What happens. With a choice, what happens on a yes.")] = "nothing"
    text: Annotated[Text, about("Words for the whole table.")] = ""
    table: Annotated[Name, about("A table to roll on and read out.")] = ""
    choice: Annotated[Text, about("A yes-or-no question for the party.")] = ""
    otherwise: Annotated[FaceEffect, about("What happens on a no.")] = "nothing"

    effects: Annotated[Effects, about("What else happens. With a choice, only on a yes.")] = ()

    def before_choice(self) -> tuple[Effect, ...]:
        return (RollEffect(self.table),) if self.table else ()

    def after_choice(self, *, yes: bool) -> tuple[Effect, ...]:
        return (*_SHORT_FOR[self.effect], *self.effects) if yes else _SHORT_FOR[self.otherwise]

    def __str__(self) -> str:
        named = [] if self.effect == "nothing" else [self.effect]
        effects = listing([*named, *map(name_of, self.effects)])
        if self.choice:
            return f'"{self.choice}" ({effects or "nothing"} if so, {self.otherwise} if not)'
        return effects or (f"a roll on {self.table}" if self.table else "nothing")


class EncounterDie(Schedule, frozen=True, kw_only=True, tag="die"):
    """One die, with an effect for each face."""

    faces: Annotated[
        tuple[Face, ...],
        limits(min_length=2, max_length=20),
        about("The faces of the die. Give each in turn, from 1. A word stands for its effect."),
    ]

    def check(self, ctx: Context) -> None:
        key = self._key() if ctx.state.table.dice == "all" else ""
        reason = RollReason("encounter", "encounter.roll", secret=True, label=key)
        face = self.faces[ctx.pick(len(self.faces), reason, bucket=lambda nth: self.faces[nth])]
        origin = Origin(Cause("table"), rule="encounter.roll")
        if face.text:
            ctx.announce(Said(sentence(face.text)))
        ctx.apply_effects(face.before_choice(), origin)
        if ctx.state.party.anyone_alive():
            chosen = not face.choice or ctx.ask(face.choice, ctx.state.party.living()[0])
            ctx.apply_effects(face.after_choice(yes=chosen), origin)

    def _key(self) -> str:
        """The faces that matter, for whoever rolls the die by hand."""
        return ", ".join(f"{number} {face}" for number, face in enumerate(self.faces, start=1) if face != Face())

    def all_effects(self) -> Iterator[Effect]:
        for face in self.faces:
            yield from (*face.before_choice(), *face.after_choice(yes=True), *face.after_choice(yes=False))

    def _gives_signs(self) -> bool:
        return SignsEffect() in self.all_effects()

    def tables_called(self) -> tuple[str, ...]:
        tables = [effect.table for effect, _ in nested(self.all_effects()) if isinstance(effect, RollEffect)]
        return (*tables, signs.BUSINESS) if self._gives_signs() else tuple(tables)

    def explain(self) -> RuleTexts:
        yield from self.cadence("encounter.roll")
        faces = "; ".join(f"{number} {face}" for number, face in enumerate(self.faces, start=1))
        yield "encounter.roll", f"Roll a d{len(self.faces)}: {faces}."
        yield "encounter.now", "An encounter is happening now, with no time to prepare."
        if self._gives_signs():
            yield "encounter.signs", "Signs tell of something coming, going on nearby or just gone, without its name."
            yield "encounter.signs", "What is coming arrives after the next turn, unless the party leaves or hides."
            yield "encounter.signs", "Otherwise it is the next thing met, and the party may seek it out."
