"""Makes the forms for a dungeon's parts. Parts hold parts without end, so only what is unfolded is made."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from tenfoot.formats.schema import bare, choices_of, struct_of
from tenfoot.model.dungeon import OUTSIDE, TrapEffect
from tenfoot.model.edits import Address
from tenfoot.model.monsters import Monster
from tenfoot.model.tables import Row
from tenfoot.web.editor.addresses import value_of
from tenfoot.web.editor.editable import EditorState
from tenfoot.web.editor.fields import PartField, default_of, field_of, label_and_note
from tenfoot.web.editor.findings import Finding, Findings
from tenfoot.web.editor.labels import COMMON, ELSEWHERE, NOUNS
from tenfoot.web.editor.titles import title_and_detail


class PartForm(Struct, frozen=True):
    at: Address
    fields: list[PartField]
    lists: "list[PartList]"
    has_more: bool = False
    more: "PartForm | None" = None
    """Its less common keys, once they are unfolded."""


class PartCard(Struct, frozen=True):
    at: Address
    title: str
    detail: str
    findings: list[Finding]
    form: PartForm | None
    """None while it is folded."""


class NewPart(Struct, frozen=True):
    at: Address
    noun: str
    keys: dict[str, Any] = {}
    """Those that it has without being asked."""
    fields: list[PartField] | None = None
    """None while it is folded."""
    kinds: dict[str, str] = {}
    """For an effect, what each kind does, by its name. One is chosen before there are fields."""


class PartList(Struct, frozen=True):
    label: str
    cards: list[PartCard]
    new: NewPart | None = None
    only: PartForm | None = None
    """In place of cards, the form of a part that cannot be added or removed."""


def fold_of(at: Address, *more: str | int) -> str:
    """What a page calls something that unfolds, or a field that may hold unsent words."""
    return msgspec.json.encode((*at, *more)).decode()


class FormMaker:
    def __init__(self, state: EditorState, findings: Findings, unfolded: Collection[str], room: str = "") -> None:
        self._state, self._findings, self._unfolded, self._room = state, findings, unfolded, room
        self._named: set[str] = set()

    def is_unfolded(self, at: Address, *more: str | int) -> bool:
        return fold_of(at, *more) in self._unfolded

    def form(self, at: Address, part: Struct) -> PartForm:
        common, others = _parted(struct_of(type(part)))
        more = self._form(at, part, others) if others and self.is_unfolded(at, "more") else None
        return msgspec.structs.replace(self._form(at, part, common), has_more=bool(others), more=more)

    def card(self, at: Address, part: Struct) -> PartCard:
        form = self.form(at, part) if self.is_unfolded(at) else None
        return PartCard(at, *title_and_detail(part, at, self._room), self._findings.get(at, []), form)

    def cards(self, at: Address, parts: Iterable[Struct]) -> list[PartCard]:
        return [self.card((*at, nth), part) for nth, part in enumerate(parts)]

    def new(self, at: Address, kind: type, keys: dict[str, Any] | None = None, **first: Any) -> NewPart:
        """It is not asked for its `keys`. The others named here are asked for, and begin with these values."""
        keys = keys or {}
        fields = self.new_fields(kind, keys, first) if self.is_unfolded(at, "new") else None
        return NewPart(at, NOUNS[kind], keys, fields)

    def new_fields(self, kind: type, keys: Collection[str], first: dict[str, Any]) -> list[PartField]:
        shape = struct_of(kind)
        asked = {field.encode_name: field for field in shape.fields if field.required}
        asked |= {field.encode_name: field for field in _parted(shape)[0]}
        asked |= {field.encode_name: field for field in shape.fields if field.encode_name in first}
        first = {"stock": "", **first}  # A new trap has harm of its own, and so none, until a kind is chosen.
        values = ((field, first.get(key, default_of(field))) for key, field in asked.items() if key not in keys)
        return list(filter(None, (self._field(kind, field, value) for field, value in values)))

    def offer(self, names: str) -> str:
        """Note that a field offers these names, so that the page lists them once."""
        self._named.add(names)
        return names

    def names_offered(self) -> dict[str, dict[str, str]]:
        """Each list that a field has asked for, with a few words on each name."""
        dungeon, stock = self._state.dungeon, self._state.stock
        lists: dict[str, Iterable[tuple[str, str]]] = {
            "rooms": [*((room.id, room.referees_name) for room in dungeon.rooms), (OUTSIDE, "")],
            "monsters": ((name, "") for name in dungeon.monsters),
            "tables": ((name, table.name) for name, table in {**stock.tables, **dungeon.tables}.items()),
            "passages": ((way.id, title_and_detail(way, (), "")[0]) for way in dungeon.passages),
            "factions": ((name, "") for name in dungeon.factions),
        }
        return {names: dict(listed) for names, listed in lists.items() if names in self._named}

    def _field(self, kind: type, field: types.Field, value: Any) -> PartField | None:
        made = field_of(self._state, kind, field, value)
        if made:
            self.offer(made.names)
        return made

    def _form(self, at: Address, part: Struct, fields: list[types.Field]) -> PartForm:
        values = [(field, value_of(part, field.encode_name)) for field in fields]
        return PartForm(
            at,
            list(filter(None, (self._field(type(part), field, value) for field, value in values))),
            list(filter(None, (self._list(at, type(part), field, value) for field, value in values))),
        )

    def _list(self, holder: Address, kind: type, field: types.Field, value: Any) -> PartList | None:
        at, (label, _), several = (*holder, field.encode_name), label_and_note(kind, field), _list_shape(field.type)
        inner = bare(several.item_type if several else field.type)
        if kinds := choices_of(inner):
            return PartList(label, self.cards(at, value), self._new_effect(at, kinds))
        if not isinstance(inner, types.StructType):
            return None
        if several:  # A table's rows must cover its dice, so they come and go together, in one field.
            return PartList(label, self.cards(at, value), None if inner.cls is Row else self.new(at, inner.cls))
        if inner.cls is TrapEffect:
            return PartList(label, [], only=self.form(at, value)) if value else None
        label = "Its own figures" if inner.cls is Monster else label  # Its key has a field too, for a pasted block.
        return PartList(label, [self.card(at, value)]) if value else PartList(label, [], self.new(at, inner.cls))

    def _new_effect(self, at: Address, kinds: dict[str, types.StructType]) -> NewPart:
        doings = {tag: (shape.cls.__doc__ or "").partition(".")[0] for tag, shape in kinds.items()}
        for tag, shape in kinds.items():
            if self.is_unfolded(at, "new", tag):
                return NewPart(at, "the effect", {"do": tag}, self.new_fields(shape.cls, (), {}), doings)
        return NewPart(at, "an effect", kinds=doings)


def _parted(shape: types.StructType) -> tuple[list[types.Field], list[types.Field]]:
    """Its common fields, and the others."""
    elsewhere = ELSEWHERE.get(shape.cls, ())
    fields = {field.encode_name: field for field in shape.fields if field.encode_name not in elsewhere}
    common = COMMON.get(shape.cls, fields)
    return [fields[key] for key in common], [field for key, field in fields.items() if key not in common]


def _list_shape(shape: types.Type) -> types.VarTupleType | None:
    inner = bare(shape)
    return inner if isinstance(inner, types.VarTupleType) else None
