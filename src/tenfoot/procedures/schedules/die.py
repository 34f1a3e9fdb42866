"""An encounter die whose faces each have an effect."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from tenfoot.model.causes import Cause
from tenfoot.model.effects import (
    ChoiceWays,
    ChooseEffect,
    DarkenEffect,
    Effect,
    EndSpellEffect,
    HungerEffect,
    RollEffect,
    SignsEffect,
    SummonEffect,
    TireEffect,
    nested,
)
from tenfoot.model.events.notices.table import Said
from tenfoot.model.fields import Name, Text, about, limits
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.core.settings import RuleTexts
from tenfoot.procedures.effects.words import effects_in_words
from tenfoot.procedures.own_rules.happenings import Happening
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


class Face(Happening, frozen=True, kw_only=True):
    name: Annotated[Name, about("What the game calls it.")] = ""
    effect: Annotated[FaceEffect, about("What happens. With a choice, what happens on a yes.")] = "nothing"
    text: Annotated[Text, about("Words for the whole table.")] = ""
    table: Annotated[Name, about("A table to roll on and read out.")] = ""
    choice: Annotated[Text, about("A question for the party. With no ways to choose from, it is yes or no.")] = ""
    ways: ChoiceWays = ()
    otherwise: Annotated[FaceEffect, about("What happens on a no, or when a guard rules the face out.")] = "nothing"

    def come_up(self, ctx: Context) -> None:
        origin = Origin(Cause("table", self.name), rule="encounter.roll")
        if not self.is_allowed(ctx):
            ctx.apply_effects(_SHORT_FOR[self.otherwise], origin)
            return
        if self.text:
            ctx.announce(Said(sentence(self.text)))
        if self.table or self.ways:
            ctx.apply_effects(self._first_effects(), origin)
        if not ctx.state.party.anyone_alive():
            return
        if self.choice and not self.ways and not ctx.ask(self.choice, ctx.state.party.living()[0]):
            ctx.apply_effects(_SHORT_FOR[self.otherwise], origin)
            return
        ctx.apply_effects(_SHORT_FOR[self.effect], origin)
        if ctx.state.party.anyone_alive():
            self.befall(ctx, origin, "save")

    def _first_effects(self) -> list[Effect]:
        effects: list[Effect] = [RollEffect(self.table)] if self.table else []
        return [*effects, ChooseEffect(self.choice or "Which is it to be?", self.ways)] if self.ways else effects

    def all_effects(self) -> Iterator[Effect]:
        yield from (*self._first_effects(), *_SHORT_FOR[self.effect], *_SHORT_FOR[self.otherwise])
        yield from super().all_effects()

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if len(self.ways) == 1:
            yield ("ways",), "one way is no choice. Add another."

    def __str__(self) -> str:
        named = "" if self.effect == "nothing" else self.effect
        chosen = effects_in_words(one for one in self._first_effects() if isinstance(one, ChooseEffect))
        does = listing(filter(None, (chosen, named, self.outcome())))
        if self.choice and not self.ways:
            does = f'"{self.choice}" ({does or "nothing"} if so, {self.otherwise} if not)'
        does = does or (f"a roll on {self.table}" if self.table else "nothing")
        instead = f", or else {self.otherwise}" if self.conditions() and self.otherwise != "nothing" else ""
        return f"{f'{self.name} ({does})' if self.name else does}{self.conditions()}{instead}"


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
        # Like faces are one outcome for the odds.
        self.faces[ctx.pick(len(self.faces), reason, bucket=lambda nth: self.faces.index(self.faces[nth]))].come_up(ctx)

    def _key(self) -> str:
        """The faces that matter, for whoever rolls the die by hand."""
        return ", ".join(
            f"{number} {face.name or face}" for number, face in enumerate(self.faces, start=1) if face != Face()
        )

    def all_effects(self) -> Iterator[Effect]:
        for face in self.faces:
            yield from face.all_effects()

    def _gives(self, effect: Effect) -> bool:
        return any(one == effect for one, _ in nested(self.all_effects()))

    def explain(self) -> RuleTexts:
        yield from self.cadence("encounter.roll")
        faces = "; ".join(f"{number} {face}" for number, face in enumerate(self.faces, start=1))
        yield "encounter.roll", f"Roll a d{len(self.faces)}: {faces}."
        yield "encounter.now", "An encounter is happening now, with no time to prepare."
        if self._gives(SignsEffect(queued=True)):
            yield "encounter.signs", "At a sign, the creature is rolled at once. It is the next wanderer met."
        if self._gives(SignsEffect()):
            yield "encounter.signs", "Signs tell of something coming, going on nearby or just gone, without its name."
            yield "encounter.signs", "What is coming arrives after the next turn, unless the party leaves or hides."
            yield "encounter.signs", "Otherwise it is the next thing met, and the party may seek it out."
