"""A simulation's findings, in each of the forms that a user can ask for."""

import csv
import io
from collections.abc import Iterator

import msgspec

from tenfoot.playtest.findings import PERCENTILES, Findings
from tenfoot.playtest.summary import summary
from tenfoot.words import harmless


class Report(Findings):
    def csv(self) -> str:
        """A row for each metric of each result."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(self._rows())
        return text.getvalue()

    def text(self) -> str:
        """The tables for a terminal."""
        return summary(self)

    def html(self) -> str:
        """A page that needs no other file, and runs no script."""
        from tenfoot.playtest.page import page  # Its templates and maps would hold up the first figures.

        return page(self)

    def _rows(self) -> Iterator[list[object]]:
        yield [
            "rules", "style", "runs", "metric", "mean", "low", "high", "sd", "min", *(f"p{p}" for p in PERCENTILES),
            "max", "difference", "difference_low", "difference_high", "beyond_noise",
        ]  # fmt: skip
        for result in self.results:
            for name, one in result.metrics.items():
                change = msgspec.structs.astuple(one.difference) if one.difference else [None] * 4
                figures = [one.mean, one.low, one.high, one.sd, one.min, *one.percentiles.values(), one.max, *change]
                rounded = (round(figure, 6) if isinstance(figure, float) else figure for figure in figures)
                yield [_as_text(result.rules), result.style, result.runs, name, *rounded]


def _as_text(cell: str) -> str:
    """A spreadsheet would take a cell that begins with a sign for a formula."""
    cell = harmless(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
