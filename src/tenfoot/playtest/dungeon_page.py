"""A dungeon's report as HTML: its answers, its map, and then its tables."""

from collections.abc import Sequence

from markupsafe import Markup

from tenfoot.formats.imported import Picture
from tenfoot.maps.document import stylesheet
from tenfoot.maps.marked import MapMarks, MarkedLevel, MarkedMap
from tenfoot.model.dungeon import Dungeon
from tenfoot.playtest import answers
from tenfoot.playtest.dungeon_findings import DEADLY, DungeonFindings, toll_of
from tenfoot.playtest.page import render, report_css

_WORTH_A_TINT = 0.15
"""Of the deadliest room's toll. Wanderers leave a little in every room."""
_MOSTLY_MISSED = 0.5


class DungeonPage:
    """The map is drawn once, however often the figures sharpen."""

    def __init__(self, dungeon: Dungeon, pictures: Sequence[Picture]) -> None:
        self._map = MarkedMap(dungeon, pictures)

    @property
    def pictures(self) -> str:
        return self._map.definitions

    def answers(self, report: DungeonFindings) -> str:
        return answers_part(report, self._map.levels(_marks(report)))

    def body(self, report: DungeonFindings) -> str:
        """The pictures and the answers, for `whole_page` or for a page of the web table."""
        return render("dungeon_body.html", pictures=Markup(self.pictures), answers=Markup(self.answers(report)))


def answers_part(report: DungeonFindings, levels: Sequence[MarkedLevel] = ()) -> str:
    """All that changes as more delves are played."""
    return render(
        "dungeon_answers.html",
        dungeon=report,
        report=report.playtest,
        results=report.playtest.results,
        answers=answers.of(report),
        basis=answers.basis(report),
        maps=[(level.name, Markup(level.svg)) for level in levels],
    )


def whole_page(title: str, body: str) -> str:
    """One file that stands alone."""
    return render("dungeon_report.html", title=title, css=Markup(stylesheet() + report_css()), body=Markup(body))


def _marks(report: DungeonFindings) -> MapMarks:
    rooms = report.result.rooms
    tolls = {room.id: deaths for room in rooms if (deaths := toll_of(room).deaths) >= DEADLY}
    worst = max(tolls.values(), default=1)
    missed = {room.id: 1 - room.visited for room in rooms if room.visited < _MOSTLY_MISSED}
    for secret in report.unfound_secrets:
        # A secret door is marked on the side from which nobody found it.
        missed |= {room: 0 for room in secret.rooms if room not in missed}
    return MapMarks(
        deadly={room: toll / worst for room, toll in tolls.items() if toll / worst >= _WORTH_A_TINT},
        missed=missed,
        bottlenecks={letter: one.rooms for letter, one in answers.lettered(report.connections.bottlenecks).items()},
        loops=[loop.rooms for loop in report.connections.loops],
    )
