"""A dungeon's report: the answers to a designer's questions, as data, as text and as a page."""

from typing import Any

import msgspec

from tenfoot.playtest import answers
from tenfoot.playtest.dungeon_findings import DungeonFindings


class DungeonReport(DungeonFindings):
    def as_dict(self) -> dict[str, Any]:
        facts = (
            "level", "level_found", "levels", "party", "evening", "evenings", "torches", "finished", "deadliest",
            "unfound_rooms", "unfound_secrets",
        )  # fmt: skip
        told = {
            "dungeon": self.playtest.title,
            "warnings": self.playtest.warnings(),
            "answers": {answer.subject: " ".join((answer.headline, *answer.more)) for answer in answers.of(self)},
            **{name: getattr(self, name) for name in facts},
            **msgspec.structs.asdict(self.connections),
            "playtest": self.playtest.as_dict(),
        }
        return dict(msgspec.json.decode(msgspec.json.encode(told)))

    def text(self) -> str:
        return answers.as_text(self)

    def html(self) -> str:
        """A page that needs no other file, and runs no script."""
        # Its templates and maps would hold up the first figures.
        from tenfoot.playtest.dungeon_page import DungeonPage, whole_page

        return whole_page(self.playtest.title, DungeonPage(self.playtest.plan.dungeon, self.pictures).body(self))
