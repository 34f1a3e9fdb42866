"""Reads YAML as lists, dictionaries and strings. A figure such as 1-1 or 010 thus stays as it was typed."""

from typing import Any

from tenfoot.formats.document import MAX_DEPTH


def documents_in(text: str) -> list[Any] | None:
    """Each document, or None if the text is not YAML.

    They are built from the parser's events, which is several times faster than loading, and lets nesting be limited.
    """
    import yaml

    parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text)
    anchors: dict[str, str] = {}
    items: list[Any] = []
    outer: list[list[Any]] = []
    try:
        for event in iter(parser.get_event, None):
            kind = type(event)
            if kind is yaml.ScalarEvent:
                items.append(event.value)
                if event.anchor:
                    anchors[event.anchor] = event.value
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                outer.append(items)
                items = []
                if len(outer) > MAX_DEPTH:
                    return None
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                whole = items if kind is yaml.SequenceEndEvent else _mapping(items)
                if not outer[1:] and len(whole) < len(items) / 2:
                    return None  # Keys that come again are several monsters, typed as plain text.
                items = outer.pop()
                items.append(whole)
            elif kind is yaml.AliasEvent:
                items.append(anchors.get(event.anchor, f"*{event.anchor}"))
    except yaml.YAMLError:
        return None
    return items


def _mapping(items: list[Any]) -> dict[str, Any]:
    return {key: value for key, value in zip(items[::2], items[1::2], strict=True) if isinstance(key, str)}
