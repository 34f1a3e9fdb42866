"""Finds the mixes of procedures that cannot work together, and says why."""

from collections.abc import Collection, Iterator

from tenfoot.formats.document import Mistake, Place
from tenfoot.formats.dungeon_check import unstocked_traps
from tenfoot.formats.effect_check import effects_in, half_written_dice
from tenfoot.formats.tables import table_mistakes
from tenfoot.model import effects as e
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.effects import DarkenEffect, RollEffect, TireEffect, nested
from tenfoot.procedures.core.settings import Settings, settings_within
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.rulesets.layers import common
from tenfoot.words import count, did_you_mean, listing


def clashes(rules: Ruleset) -> Iterator[Mistake]:
    sheet = rules.sheet
    for place, part in settings_within(rules):
        if lacking := _lacking(part, sheet):
            mend = sheet.mend_for([figure for figure in part.needs() if figure not in sheet.figures])
            yield Mistake(
                place, f"this needs {listing(lacking)}, which characters under these rules do not have.{mend}"
            )
        for name in part.tables_called():
            if name.lower() not in rules.tables:
                hint = did_you_mean(name, rules.tables) or f" Add it as [tables.{name}]."
                yield Mistake(place, f'there is no table "{name}".{hint}')
        for name in part.counters_read():
            yield from _unknown(place, "counter", name, rules.counters)
        for keys, message in part.mistakes(sheet.callings()):
            yield Mistake((*place, *keys), message)
    yield from table_mistakes(rules.tables, ("tables",))
    yield from _misspelt_tables(rules)
    yield from _effect_clashes(rules)
    for place, effect in effects_in(rules):
        yield from _misnamed(rules, place, effect)
        yield from half_written_dice(effect, place)
    if rules.light.first not in rules.light.sources():
        yield Mistake(("light", "first"), f"there is no such light. Choose {listing(rules.light.sources(), 'or')}.")
    if 0 < rules.rest.every <= rules.rest.turns:
        mend = f"Make this more than the {count(rules.rest.turns, 'turn')} of a rest, or shorten the rest."
        yield Mistake(("rest", "every"), f"a rest would take all the time there is. {mend}")


def _lacking(part: Settings, sheet: Sheet) -> list[str]:
    lacking = [figure.title() for figure in part.needs() if figure not in sheet.figures]
    of_another_kind = (
        f"{figure.title()} as a {kind}"
        for figure, kind in part.needs_as().items()
        if figure in sheet.figures and sheet.kinds.get(figure, "score") != kind
    )
    return [*lacking, *of_another_kind]


def _effect_clashes(rules: Ruleset) -> Iterator[Mistake]:
    effects = {type(effect) for effect, _ in nested(rules.encounters.all_effects())}
    if TireEffect in effects and not rules.rest.highest_fatigue:
        yield Mistake(("encounters", "faces"), "a face gives fatigue, but there are no levels of it. Set rest.fatigue.")
    if DarkenEffect in effects and not rules.light.tracked:
        yield Mistake(("encounters", "faces"), "a face puts out a light, but light is not tracked. Set light.tracked.")


def _misnamed(rules: Ruleset, place: Place, effect: e.Effect) -> Iterator[Mistake]:
    match effect:
        case e.CountEffect():
            yield from _unknown((*place, "counter"), "counter", effect.counter, rules.counters)
        case e.AddCardEffect() if deck := rules.decks.get(effect.deck.lower()):
            if not deck.card_named(effect.card):
                mend = f"Choose {listing((card.name for card in deck.cards), 'or')}, or list it with number = 0."
                yield Mistake((*place, "card"), f'the deck has no "{effect.card}". {mend}')
        case e.DrawEffect() | e.AddCardEffect():
            yield from _unknown((*place, "deck"), "deck", effect.deck, rules.decks)
        case e.ResetEffect():
            names = [*rules.counters, *rules.decks, *(name for name, table in rules.tables.items() if table.memory)]
            if effect.name.lower() not in names:
                mend = did_you_mean(effect.name, names) or " Name one."
                yield Mistake((*place, "name"), f'"{effect.name}" is no counter, deck or table with a memory.{mend}')
        case e.SpendEffect() | e.RestoreEffect():
            is_fatigue = isinstance(effect, e.RestoreEffect) and effect.figure.lower() == "fatigue"
            if not (is_fatigue or rules.sheet.knows(effect.figure.lower())):
                yield Mistake((*place, "figure"), rules.sheet.complaint(effect.figure))
        case e.DarkenEffect() if effect.light and effect.light.lower() not in rules.light.sources():
            yield Mistake((*place, "light"), f"there is no such light. Choose {listing(rules.light.sources(), 'or')}.")
        case e.BurnEffect() if not rules.light.uses:
            yield Mistake(place, "it burns a light's uses, but no light has any. Set light.uses.")


def _unknown(place: Place, kind: str, name: str, known: Collection[str]) -> Iterator[Mistake]:
    if name.lower() not in known:
        hint = did_you_mean(name, known) or f' Add it as [{kind}s."{name}"].'
        yield Mistake(place, f'there is no {kind} "{name}".{hint}')


def missing_traps(rules: Ruleset, dungeon: Dungeon) -> Iterator[str]:
    """What is wrong with each trap of the dungeon whose stock the rules lack."""
    return map(str, unstocked_traps(dungeon, rules.traps.stock))


def _misspelt_tables(rules: Ruleset) -> Iterator[Mistake]:
    """A table that nothing calls is there to be rolled by hand, unless it is nearly the name of a stock one."""
    called = set(rules.all_tables_called())
    called |= {name.lower() for table in rules.tables.values() for row in table.rows for name in row.calls}
    stock = common()["tables"]
    called |= {effect.table.lower() for _, effect in effects_in(rules) if isinstance(effect, RollEffect)}
    for name in rules.tables.keys() - called - stock.keys():
        if hint := did_you_mean(name, stock, cutoff=0.8):
            yield Mistake(("tables", name), f"nothing rolls on this table.{hint} If not, give it a less similar name.")
