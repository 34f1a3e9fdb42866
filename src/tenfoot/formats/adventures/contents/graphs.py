"""Suggests a way for each edge of a Mermaid graph whose two ends are rooms."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tenfoot.formats.adventures.contents.exits import passage_of
from tenfoot.formats.adventures.contents.room_names import RoomNames
from tenfoot.formats.adventures.key import Paragraph
from tenfoot.model.dungeon import Suggestion

_OPENING = r"(?m)^[ \t]{0,20}(?:flowchart|graph)\b"
_NODE = r"\s*(\w{1,60})(?:[\[({>]{1,3}\"?([^\])}\"]{1,200}))?"
_EDGE = r"<?(?:(?:--|==|-\.) ([^-=.|>]{1,60}) )?[-=.]{2,12}>?(?: ?\|([^|]{0,60})\|)?"
_LONGEST_LINE = 1000


def graph_exits(paragraphs: Iterable[Paragraph], names: RoomNames) -> Iterator[Suggestion]:
    code = "\n".join(paragraph.text for paragraph in paragraphs if paragraph.kind == "code")
    if not re.search(_OPENING, code):
        return
    lines = [line.strip() for line in re.split("[\n;]", code) if len(line) <= _LONGEST_LINE]
    chains = [(line, re.split(_EDGE, line)) for line in lines]
    nodes = [node for _, parts in chains for part in parts[::3] if (node := re.match(_NODE, part))]
    labels = {node[1]: node[2] for node in nodes if node[2]}

    def room_of(part: str) -> str:
        node = re.match(_NODE, part)
        label = labels.get(node[1], node[1]) if node else ""
        return names.opening(label) or names.opening(f"#{label}")

    for line, parts in chains:
        for nth, (start, end) in enumerate(pairwise(map(room_of, parts[::3]))):
            if start and end and start != end:
                label = parts[3 * nth + 1] or parts[3 * nth + 2] or ""
                yield Suggestion(line, passage=passage_of(label, start, end))
