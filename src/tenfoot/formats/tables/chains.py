"""Follows tables through their calls, and sees that every roll comes to an end."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.formats.document import Mistake, Place
from tenfoot.formats.tables.draft import PastLimit, quoted
from tenfoot.model.tables import Row, Table
from tenfoot.words import did_you_mean

MAX_NESTING = 20
ENDLESS = "every row says to roll again, so no roll would end. Give it a row with a result."


def always_rolls_again(table: Table) -> bool:
    """Rows that only a modifier reaches do not count, since a further roll has none."""
    if not any(row.again for row in table.rows):
        return False
    low, high = parse(table.dice).bounds()
    return all(row.again for row in table.rows if row.max >= low and row.min <= high)


def reach(root: Table, tables: dict[str, Table], notes: list[str]) -> tuple[Table, dict[str, Table]]:
    """A table and all that it leads to. A call that would lead back is left as text, so that every roll ends."""
    reached: dict[str, Table] = {}
    depths: dict[str, int] = {}

    def visit(table: Table, trail: tuple[str, ...]) -> None:
        name, depth = trail[-1], 1
        for called in dict.fromkeys(call.lower() for row in table.rows for call in row.calls):
            if called in trail:
                notes.append(f"{table.name} calls {tables[called].name} in a loop, so that call is only text.")
                table = replace(table, rows=tuple(_without_call(row, called) for row in table.rows))
            elif called in tables:
                if called not in reached and len(trail) < MAX_NESTING:
                    visit(tables[called], (*trail, called))
                depth = max(depth, 1 + depths.get(called, MAX_NESTING))
            if depth > MAX_NESTING:
                raise PastLimit(quoted(root.name), "tables that call each other in a chain", MAX_NESTING)
        reached[name], depths[name] = table, depth

    visit(root, (root.name.lower(),))
    return reached.pop(root.name.lower()), reached


def _without_call(row: Row, called: str) -> Row:
    kept = [call for call in row.calls if call.lower() != called]
    if len(kept) == len(row.calls):
        return row
    return replace(row, table=kept[0] if kept else "", also=tuple(kept[1:]), modifier=row.modifier if kept else 0)


def table_mistakes(tables: Mapping[str, Table], place: Place, *, whole: bool = True) -> Iterator[Mistake]:
    """Rows that would lead on for ever, or that call a table which is missing though these are the `whole` set."""
    depths: dict[str, int] = {}

    def depth(name: str, trail: tuple[str, ...]) -> Iterator[Mistake]:
        depths[name] = 1
        if always_rolls_again(tables[name]):
            yield Mistake((*place, name), ENDLESS)
        for called, here in _calls_in(tables[name], (*place, name)):
            if not (whole or called in tables):
                continue
            if called not in tables:
                yield Mistake(here, f'there is no table "{called}".{did_you_mean(called, tables)}')
            elif called in trail:
                loop = " calls ".join((*trail[trail.index(called) :], called))
                yield Mistake(here, f"tables call each other for ever: {loop}. Break the loop.")
            else:
                if called not in depths and len(trail) <= MAX_NESTING:
                    yield from depth(called, (*trail, called))
                depths[name] = max(depths[name], 1 + depths.get(called, MAX_NESTING))
        if depths[name] > MAX_NESTING and len(trail) == 1:
            yield Mistake((*place, name), f"it calls tables more than {MAX_NESTING} deep. Flatten it.")

    for name in tables:
        if name not in depths:
            yield from depth(name, (name,))


def _calls_in(table: Table, place: Place) -> Iterator[tuple[str, Place]]:
    for at, row in enumerate(table.rows):
        for called in dict.fromkeys(row.calls):
            yield called.lower(), (*place, "rows", at, "table" if called == row.table else "also")
