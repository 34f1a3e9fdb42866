"""What a ruleset says of its own sheet: the settings, their mistakes, and their rules in words."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import field

from tenfoot.model.fields import Amount, DiceText, Figure, Name, Text, about, limits
from tenfoot.model.party import SUPPLIES, gear_name
from tenfoot.procedures.core.checks import Step
from tenfoot.procedures.core.settings import RuleTexts
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.sheets.declared.figures import RESPITES, DeclaredClass, DeclaredFigure, spellings_of
from tenfoot.procedures.sheets.declared.harm import HarmOrder
from tenfoot.procedures.sheets.slots import InventorySlots
from tenfoot.words import capital, count, did_you_mean, indefinite, listing

_Mistakes = Iterator[tuple[tuple[str, ...], str]]

_USUAL_KIT = {"torch": 3, "provision": 3}
_FOR_ANYONE = ("speed", "loyalty", "wage")
"""The figures that other procedures read from any sheet that has them."""
_TAKEN = (
    "name", "class", "background", "alignment", "weapon", "damage", "damage_row", "gear", "skills", "notes", "coins",
    "hireling", "fatigue", "down", "conditions", "level", "xp", "service", "service_days", "aac", "dac", "thac0",
    "dead", "alive", "own", "rank", "with", "own_figures", "ticked_skills", "chosen_ticks", "calling",
    "status", "figures", "carrying", "penalties", "modifiers", "withdrawing", "next_level_at", "ticks", "private_notes",
    "purse", "health_figure", "figure_labels", "slots_filled", "slots_in_all", "descending_ac", "wearable", *SUPPLIES,
)  # fmt: skip
"""Words that mean something else on every sheet, or beside its figures in a view."""


class SheetDeclaration(Sheet, frozen=True, dict=True):
    party: Annotated[Text, about("The ready-made party. With average, it is four whose every roll was so.")] = "average"
    kit: Annotated[dict[str, Amount], about("The gear that a new character starts with.")] = field(
        default_factory=_USUAL_KIT.copy
    )
    declared: Annotated[
        dict[Name, DeclaredFigure], limits(max_length=30), about("The figures, each under its name.")
    ] = field(default={}, name="figures")
    harm_order: Annotated[HarmOrder, about("How harm falls.")] = field(default=HarmOrder(), name="harm")
    slots: Annotated[InventorySlots, about("The slots in which things are carried.")] = InventorySlots()
    tests: Annotated[
        Literal["under", "over"],
        about("How a score is tested. A d20 comes at or under it, or with its modifier at or over a difficulty."),
    ] = "under"
    difficulty: Annotated[Figure, about("The usual difficulty of such a test.")] = 12
    modifiers: Annotated[
        tuple[Step, ...], about("The modifier for each band of a score. With none, a score is its own modifier.")
    ] = ()
    damage: Annotated[DiceText, about("The damage of a new character's weapon.")] = ""
    classes: Annotated[dict[Name, DeclaredClass], limits(max_length=50), about("The classes, if there are any.")] = {}

    levels_by_class = False

    # Other sheets have these as constants of their class.

    @cached_property
    def health(self) -> str:  # type: ignore[override]
        return self.harm_order.order[0]

    @cached_property
    def figures(self) -> tuple[str, ...]:  # type: ignore[override]
        names = ["level"] if self.has_levels else []
        for name in self.declared:
            names += [name, f"max_{name}"] if self._has_maximum(name) else [name]
        return tuple(dict.fromkeys([*names, *_FOR_ANYONE, *(["xp"] if self.has_levels else [])]))

    @cached_property
    def synonyms(self) -> dict[str, str]:  # type: ignore[override]
        spellings = {spelling: name for spelling, name in spellings_of(self.declared) if spelling not in _TAKEN}
        wholes = {f"max_{spelling}": f"max_{name}" for spelling, name in spellings.items() if self._has_maximum(name)}
        counts = {"aac": "ac", "dac": "ac", "thac0": "attack"}
        return spellings | wholes | {other: name for other, name in counts.items() if name in self.declared}

    @cached_property
    def labels(self) -> dict[str, str]:  # type: ignore[override]
        return {name: figure.label for name, figure in self.declared.items() if figure.label}

    @cached_property
    def has_levels(self) -> bool:  # type: ignore[override]
        return any(part.per_level for parts in (self.declared, self.classes) for part in parts.values())

    @cached_property
    def counts_load(self) -> bool:  # type: ignore[override]
        return self.slots.counted

    @cached_property
    def harm_is_plain(self) -> bool:  # type: ignore[override]
        return not (self.harm_order.traps or self.slots.when_full)

    @cached_property
    def scores(self) -> tuple[str, ...]:
        return tuple(name for name, figure in self.declared.items() if figure.score)

    def _has_maximum(self, name: str) -> bool:
        figure = self.declared[name]
        harmed = name in (*self.harm_order.order, self.harm_order.traps) or figure.at_zero != "nothing"
        return harmed or figure.maximum or bool(figure.full_after or figure.regains)

    def callings(self) -> tuple[str, ...]:
        return tuple(self.classes)

    def weights(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(weight for figure in self.declared.values() for weight in figure.worn))

    def hint_at(self, figure: str) -> str:
        return did_you_mean(figure, self.declared) or super().hint_at(figure)

    def mend_for(self, lacking: Sequence[str]) -> str:
        if "level" in lacking:
            return ' Give another roll here, or give the sheet levels with a figure\'s "per_level".'
        hint = self.hint_at(lacking[0]) if lacking else ""
        return hint or f" Name one of {listing(self.declared, 'or')}, or add it under [sheet.figures]."

    def mistakes(self, callings: Collection[str]) -> _Mistakes:
        if not self.declared:
            yield (), 'it declares no figures. Give each under [sheet.figures], as in hp = { start = "d6" }.'
            return
        for name, figure in self.declared.items():
            yield from ((("figures", name, *keys), text) for keys, text in self._mistakes_of(name, figure))
        for name, its in self.classes.items():
            for key, named in (("start", its.start), ("per_level", its.per_level)):
                yield from self._undeclared(("classes", name, key), *named)
            if its.armour and its.armour not in self.weights():
                yield ("classes", name, "armour"), 'no figure has such armour. List it under a figure\'s "worn".'
        yield from self._mistakes_of_harm()
        yield from self._mistakes_of_slots()

    def _mistakes_of(self, name: str, figure: DeclaredFigure) -> _Mistakes:
        if name in _TAKEN or name.startswith("max_"):
            yield (), "that word means something else on a sheet. Give the figure another name."
        elif not re.fullmatch(r"[^\W\d_]+(?:_[^\W\d_]+)*", name):
            yield (), 'a name is letters, with _ between words. Put any other spelling in its "label".'
        label = figure.label.lower()
        if label and any(label in (other, its.label.lower()) for other, its in self.declared.items() if other != name):
            yield ("label",), "another figure is called that. Give each its own label."
        if figure.plus and (figure.plus == name or figure.plus not in self.scores):
            yield ("plus",), f"it must be another figure, with score = true.{did_you_mean(figure.plus, self.scores)}"
        elif figure.plus and self.declared[figure.plus].plus:
            yield ("plus",), f'{figure.plus} has a "plus" of its own. Take one of the two out.'
        if figure.at_levels and not (figure.per_level or any(name in its.per_level for its in self.classes.values())):
            yield ("at_levels",), 'those levels add nothing. Give "per_level" too.'
        if name in self.harm_order.order and not figure.start:
            yield (), 'harm falls on it, so a new character needs it. Give it a "start", such as "d6".'

    def _mistakes_of_harm(self) -> _Mistakes:
        harm = self.harm_order
        for key, names in (("order", harm.order), ("armour", [harm.armour]), ("traps", [harm.traps])):
            yield from self._undeclared(("harm", key), *(name for name in names if name or key == "order"))
        if len(set(harm.order)) < len(harm.order):
            yield ("harm", "order"), "a figure is listed twice. Keep one."
        if harm.armour in harm.order:
            yield ("harm", "armour"), "harm comes off that figure too. Take it out of here, or out of the order."
        if not (harm.save.automatic or harm.order[1:]):
            yield ("harm", "save"), "it is rolled when harm goes past the first figure. List a second in the order."

    def _mistakes_of_slots(self) -> _Mistakes:
        slots = self.slots
        for key, name in (("figure", slots.figure), ("when_full", slots.when_full)):
            yield from self._undeclared(("slots", key), *filter(None, [name]))
        if not slots.counted and (slots.when_full or slots.penalty or slots.fatigue):
            yield ("slots",), 'there are none to fill. Give their "number", or the "figure" that says how many.'
        for key, names in (("share_a_slot", slots.share_a_slot), ("sizes", slots.sizes)):
            for name in names:
                if gear_name(name) != name:
                    yield ("slots", key, name), f'that gear is counted as "{gear_name(name)}". Write that.'

    def _undeclared(self, keys: tuple[str, ...], *names: str) -> _Mistakes:
        for name in names:
            if name not in self.declared:
                hint = self.hint_at(name) or f" There are {listing(self.declared)}."
                yield keys, f'there is no figure "{name}" under [sheet.figures].{hint}'

    def explain(self) -> RuleTexts:
        if scores := listing(map(self.label, self.scores), "or"):
            if self.tests == "under":
                yield "check.save", f"Roll a d20 at or under {scores}. A 1 always succeeds and a 20 always fails."
            else:
                usual = f"at or over a difficulty, which is {self.difficulty} unless the referee gives another"
                yield "check.difficulty", f"Roll a d20 plus the modifier for {scores}, {usual}."
            yield "check.advantage", "With advantage, roll twice and keep the better. With disadvantage, the worse."
            yield "check.advantage", "The two cancel."
        if self.modifiers:
            steps = sorted(self.modifiers, key=lambda step: step.at_least)
            bands = ", ".join(f"{step.value:+} from {step.at_least}" for step in steps)
            yield "check.modifier", f"A score's modifier is {bands}."
        yield from self._explain_making()
        yield from self._explain_harm()
        yield from self._explain_slots()
        for respite, words in RESPITES.items():
            gains = [f"all {self.label(name)}" for name, its in self.declared.items() if respite in its.full_after]
            for name, its in self.declared.items():
                gains += [f"{its.regains[respite]} {self.label(name)}"] if its.regains.get(respite) else []
            if gains:
                yield "party.recover", f"{words} restores {listing(gains)}."

    def _amounts(self, dice: dict[str, str]) -> str:
        def amount(name: str) -> str:
            plus = self.declared[name].plus
            return f"{self.label(name)} {dice[name]}" + (f" plus the {self.label(plus)} modifier" if plus else "")

        return listing(amount(name) for name in dice if dice[name])

    def _explain_making(self) -> RuleTexts:
        starts = {name: figure.start for name, figure in self.declared.items()}
        yield "create.stats", f"A new character has {self._amounts(starts)}."
        for name, figure in self.declared.items():
            if figure.worn:
                worn = listing(f"{value} with {weight}" for weight, value in figure.worn.items())
                yield "create.stats", f"By armour, {self.label(name)} starts from {worn}."
        for name, its in self.classes.items():
            if own := self._amounts(its.start):
                yield "create.stats", f"{capital(indefinite(name))} has {own}."

    def explain_levels(self) -> RuleTexts:
        for name, figure in self.declared.items():
            gains = [figure.per_level] if figure.per_level else []
            gains += [
                f"{its.per_level[name]} for {indefinite(one)}"
                for one, its in self.classes.items()
                if name in its.per_level
            ]
            if gains:
                levels = f"Level {listing(map(str, figure.at_levels), 'or')}" if figure.at_levels else "Each level"
                plus = f", plus the {self.label(figure.plus)} modifier" if figure.plus else ""
                yield "xp.level", f"{levels} adds to {self.label(name)}: {listing(gains, 'or')}{plus}."

    def _explain_harm(self) -> RuleTexts:
        harm = self.harm_order
        first, *later = map(self.label, harm.order)
        less = f" An attack's is less {self.label(harm.armour)}." if harm.armour else ""
        yield "harm.order", f"Damage comes off {first}{''.join(f', and the rest off {one}' for one in later)}.{less}"
        if not harm.save.automatic:
            yield "harm.save", f"Someone harmed past {first} is down, unless they then make {harm.save}."
        if harm.traps:
            yield "harm.traps", f"A trap's damage goes straight to {self.label(harm.traps)}."
        fates = {name: self.at_zero(name, harm.order[-1]) for name in self.declared}
        for fate in ("dead", "down"):
            if names := [self.label(name) for name in fates if fates[name] == fate]:
                yield "harm.zero", f"At 0 {listing(names, 'or')} a character is {fate}."
        if "down" in fates.values() or not harm.save.automatic:
            dying = f"dies in {count(harm.dying_turns, 'turn')} unless tended, and " if harm.dying_turns else ""
            yield "harm.down", f"Someone who is down {dying}gets up on regaining {first}."

    def _explain_slots(self) -> RuleTexts:
        slots = self.slots
        if not slots.counted:
            return
        number = f"{slots.number} slots"
        if slots.figure:
            number = f"as many slots as {self.label(slots.figure)}" + (f", or {number}" if slots.number else "")
        yield "load.slots", f"A character has {number}. A thing fills one, and a bulky find two."
        shares = [count(many, name) for name, many in slots.share_a_slot.items()]
        shares += [f"each whole {slots.coins:,} coins"] if slots.coins else []
        if shares:
            yield "load.slots", f"One slot holds {listing(shares, 'or')}."
        for name, size in slots.sizes.items():
            yield "load.slots", f"{count(1, name)} fills {size or 'none'}."
        if slots.fatigue:
            yield "load.fatigue", f"Each fatigue fills {count(slots.fatigue, 'slot')}."
        if slots.when_full:
            yield "load.full", f"With all slots full, {self.label(slots.when_full)} counts as 0."
        if slots.penalty:
            yield "load.full", f"With more than they hold, all rolls are at {slots.penalty}."

    def at_zero(self, name: str, last: str) -> str:
        """What comes of a figure's reaching 0, where harm falls on `last` last."""
        fate = self.declared[name].at_zero
        return "dead" if name == last and fate == "nothing" else fate
