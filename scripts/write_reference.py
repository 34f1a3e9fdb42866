"""Writes the pages of the manual that come from the code. With --check, fails if any is out of date."""

import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click
from msgspec import inspect as types

from tenfoot.cli.main import main as tenfoot_command
from tenfoot.engine.language.verbs import GROUPS
from tenfoot.formats.schema import bare, choices_of, is_marked, limits_of, note_of, shape_of
from tenfoot.formats.toml_writer import as_toml
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.effects import Effect
from tenfoot.model.events import kinds
from tenfoot.model.events.base import Notice
from tenfoot.model.guards import GUARD_MEANINGS
from tenfoot.procedures import registry
from tenfoot.procedures.core.checks import Check
from tenfoot.procedures.own_rules.triggers import CUE_MEANINGS
from tenfoot.procedures.ruleset import OWN_SECTIONS, Ruleset
from tenfoot.rulesets.describe import rule_texts
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.rulesets.loading import load_rules
from tenfoot.web.app import _routes
from tenfoot.web.openapi.document import openapi_document
from tenfoot.web.server import PORT

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- The rest of this page is written from the code by `make docs`. -->"
CHECKS = choices_of(shape_of(Check))
EFFECTS = choices_of(shape_of(Effect))


def table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def kind_of(shape: types.Type, groups: dict[str, types.StructType]) -> str:
    """What a value is, in a word or two. Any group of keys that it mentions is added to `groups`."""
    if is_marked(shape, "dice"):
        return "dice"
    limits = limits_of(shape)
    match shape := bare(shape):
        case types.StructType():
            groups.setdefault(shape.cls.__name__, shape)
            return f"[{shape.cls.__name__}](#{shape.cls.__name__.lower()})"
        case types.UnionType() if choices_of(shape).keys() == EFFECTS.keys():
            return "[effect](effects.md#every-effect)"
        case types.UnionType():
            return "[check](#checks)"
        case types.DictType():
            return f"names, each with {kind_of(shape.value_type, groups)}"
        case types.VarTupleType():
            return f"list of {kind_of(shape.item_type, groups)}"
        case types.TupleType():
            parts = [kind_of(item, groups) for item in shape.item_types]
            return f"{len(parts)} numbers" if len(set(parts)) == 1 else f"[{', '.join(parts)}]"
        case types.LiteralType():
            return ", ".join(f"`{choice}`" for choice in shape.values if choice)
        case types.IntType() if limits.get("le", 10_000) < 10_000:
            return f"{limits['ge']} to {limits['le']}"
    return {types.BoolType: "true or false", types.IntType: "number"}.get(type(shape), "text")


def keys(shape: types.StructType, groups: dict[str, types.StructType], skip: set[str] = frozenset()) -> str:
    rows = []
    for field in shape.fields:
        simple = isinstance(field.default, str | int) and field.default != ""
        default = "required" if field.required else f"`{as_toml(field.default)}`" if simple else ""
        note = note_of(field.type) + (" (Ruling.)" if is_marked(field.type, "ruling") else "")
        if field.name not in skip:
            rows.append([f"`{field.encode_name}`", kind_of(field.type, groups), default, note])
    return table(["key", "value", "if left out", "meaning"], rows) if rows else "It has no other keys."


def choices(mechanics: dict[str, types.StructType], groups: dict[str, types.StructType]) -> Iterator[str]:
    first, *others = mechanics.values()
    shared = {field.name for field in first.fields if all(field in other.fields for other in others)}
    if shared:
        yield keys(first, groups, {field.name for field in first.fields} - shared)
    for tag, shape in mechanics.items():
        yield f'### `mechanic = "{tag}"`\n\n{inspect.getdoc(shape.cls)}\n\n{keys(shape, groups, shared)}'


def nested(groups: dict[str, types.StructType]) -> Iterator[str]:
    done: set[str] = set()
    while waiting := [name for name in groups if name not in done]:
        done.add(waiting[0])
        yield f"### {waiting[0]}\n\n{keys(groups[waiting[0]], groups)}"


def settings() -> Iterator[str]:
    groups: dict[str, types.StructType] = {}
    for field in shape_of(Ruleset).fields:
        shape = bare(field.type)
        if field.name in registry.BASES:
            yield f"## [{field.name}]"
            yield from choices({tag: shape_of(one) for tag, one in registry.built_in(field.name).items()}, groups)
        elif isinstance(shape, types.StructType):
            yield f"## [{field.name}]\n\n{keys(shape, groups)}"
        elif field.name in ("tables", "monsters", *OWN_SECTIONS):
            yield f"## [{field.name}]\n\nThis holds {kind_of(shape, groups)}."
    yield "## Checks"
    yield from choices(CHECKS, groups)
    yield "## Groups of keys"
    yield from nested(groups)


def dungeons() -> Iterator[str]:
    groups: dict[str, types.StructType] = {}
    yield f"## Keys\n\n{keys(shape_of(Dungeon), groups)}"
    yield from nested(groups)


def effects() -> Iterator[str]:
    groups: dict[str, types.StructType] = {}
    yield "## Every effect"
    for tag, shape in EFFECTS.items():
        yield f'### `do = "{tag}"`\n\n{inspect.getdoc(shape.cls)}'
        if shape.fields:
            yield keys(shape, groups)
    yield from nested(groups)


def house_rules() -> Iterator[str]:
    yield "### Guards"
    yield table(["guard", "it holds when"], [[f"`{guard}`", meaning] for guard, meaning in GUARD_MEANINGS.items()])
    yield "### Moments"
    yield table(["on", "it comes when"], [[f"`{cue}`", meaning] for cue, meaning in CUE_MEANINGS.items()])
    for title, key, shapes in (("Checks", "mechanic", CHECKS), ("Effects", "do", EFFECTS)):
        rows = [
            [f"`{tag}`", inspect.getdoc(shape.cls).partition("\n")[0], ", ".join(map(key_in_brief, shape.fields))]
            for tag, shape in shapes.items()
        ]
        yield f"### {title}\n\n{table([key, 'what it is', 'its keys, with what they are if left out'], rows)}"


def key_in_brief(field: types.Field) -> str:
    simple = isinstance(field.default, str | int) and field.default != ""
    return f"`{field.encode_name}`" + (f" ({as_toml(field.default)})" if simple else "")


def notices() -> Iterator[str]:
    rows = []
    for kind in kinds(Notice):
        facts = [f"`{name}`" for name in kind.__struct_fields__ if name not in Notice.__struct_fields__]
        rows.append([f"`{kind.__struct_config__.tag}`", ", ".join(facts), vars(kind).get("__doc__") or ""])
    yield table(["code", "facts", "note"], sorted(rows))


def lines() -> Iterator[str]:
    for title, verbs in GROUPS.items():
        rows = [[f"`{f'{verb.name} {verb.usage}'.strip()}`", verb.does, f"`{verb.example}`"] for verb in verbs]
        yield f"### {title}\n\n{table(['line', 'what it does', 'example'], rows)}"


def commands(command: click.Command, parent: click.Context | None = None) -> Iterator[str]:
    context = click.Context(command, parent, command.name if parent else "tenfoot")
    if parent and not isinstance(command, click.Group):
        about, _, examples = inspect.cleandoc(command.help).replace("\b\n", "").partition("Example: ")
        arguments = command.collect_usage_pieces(context)[1:]
        yield f"## {context.command_path}\n\n`{' '.join([context.command_path, *arguments])}`\n\n{about.strip()}"
        if options := [one.get_help_record(context) for one in command.params if isinstance(one, click.Option)]:
            yield table(["option", "meaning"], [[f"`{flags}`", meaning] for flags, meaning in options])
        yield "\n".join(["```sh", *map(str.strip, examples.splitlines()), "```"])
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), context)


def rules(name: str) -> Iterator[str]:
    sections = rule_texts(load_rules(name), referee=True).values()
    rows = [[f"`{rule}`", text] for texts in sections for rule, text in texts.items()]
    yield f"## The rules, as Tenfoot runs them\n\n{table(['id', 'rule'], rows)}"


def page(name: str, parts: Iterator[str]) -> str:
    by_hand = (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0]
    return "\n\n".join([by_hand.rstrip(), MARK, *parts]) + "\n"


def openapi() -> str:
    return json.dumps(openapi_document(_routes(), f"http://127.0.0.1:{PORT}"), indent=1) + "\n"


def main() -> int:
    pages = {"settings.md": settings(), "dungeons.md": dungeons(), "playing.md": lines()}
    pages |= {"effects.md": effects(), "entries.md": notices(), "house-rules.md": house_rules()}
    pages |= {"commands.md": commands(tenfoot_command)}
    pages |= {f"rulesets/{name}.md": rules(name) for name in BUILT_IN}
    texts = {name: page(name, parts) for name, parts in pages.items()} | {"openapi.json": openapi()}
    stale = []
    for name, new in texts.items():
        old = (DOCS / name).read_text(encoding="utf-8")
        if new != old and "--check" in sys.argv:
            stale.append(name)
            print(f"docs/{name} is out of date. Run: make docs")
        elif new != old:
            (DOCS / name).write_text(new, encoding="utf-8")
    return len(stale)


if __name__ == "__main__":
    sys.exit(main())
