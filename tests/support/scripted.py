"""A crawl in memory, with scripted dice."""

import tempfile
from pathlib import Path

import pytest

from tenfoot import Crawl, Refused, map_svg
from tenfoot.dice.sources import Seeded, by_hand


class Script(Seeded):
    """Gives the scripted total for a purpose. A list is used up in order, and a single number never is."""

    def __init__(self):
        self.totals = {}
        super().__init__(0)

    def roll(self, request):
        total = self.totals.get(request.purpose)
        if isinstance(total, list):
            assert total, f"more {request.purpose} rolls were made than scripted"
            total = total.pop(0)
        if total is None and request.purpose in ("encounter", "stuck", "cue"):
            total = request.dice.bounds()[1]  # Unless a test says so, nothing comes and no door sticks.
        return super().roll(request) if total is None else by_hand(request.dice, request.purpose, total)


class Told(list):
    """The entries that a line gave."""

    @property
    def text(self):
        return "\n".join(entry.text for entry in self)

    @property
    def public(self):
        return [entry for entry in self if not entry.secret]

    def of(self, kind):
        return [entry for entry in self if entry.type == kind]

    def rolls(self, purpose):
        return [entry for entry in self.of("roll") if entry.details["for"] == purpose]


class Scripted:
    """`dungeon`, `party`, `table` and `house` are the text of a file. `house` goes on top of `rules`."""

    def __init__(self, rules="old-school", *, dungeon=None, party=None, table=None, house=None, now=None):
        with tempfile.TemporaryDirectory() as folder:

            def file(name, text):
                if not isinstance(text, str) or text in ("sample", "none"):
                    return text
                (Path(folder) / name).write_text(text, encoding="utf-8")
                return Path(folder) / name

            self.crawl = Crawl.new(
                file("house.toml", f'extends = "{rules}"\n{house}') if house else rules,
                dungeon=file("dungeon.toml", dungeon),
                party=file("party.toml", party),
                table=file("table.txt", table),
                seed=0,
                now=now,
            )
        self._script = self.crawl._game._seeded = Script()

    def do(self, *lines, role="referee", now=None, **totals):
        """Play lines with these totals, as in do("force", force=20, damage=[3, 4])."""
        told = Told()
        self._script.totals = {purpose: list(t) if isinstance(t, list) else t for purpose, t in totals.items()}
        for line in lines:
            told += self.crawl.do(line, role=role, now=now)
        return told

    def refused(self, line, **options):
        """Check that the line is refused and changes nothing, and give the message."""
        before = self.view, self.crawl.log()
        with pytest.raises(Refused) as refusal:
            self.do(line, **options)
        assert (self.view, self.crawl.log()) == before
        return str(refusal.value)

    @property
    def view(self):
        return self.crawl.view()

    @property
    def players_view(self):
        return self.crawl.view("player")

    @property
    def players_map(self):
        return map_svg(self.crawl, "player")

    def log(self, role="referee"):
        return Told(self.crawl.log(role))

    def sheet(self, name):
        """A character as `show --json` gives them."""
        return next(one for one in self.view.as_dict()["characters"] if one["name"] == name)


def two_rooms(*, here="", beyond="", door="", feet=10):
    """A dungeon of room 1 and, to its north, room 2. Each text holds more keys for that part."""
    return f"""
        start = "1"
        [[room]]
        id = "1"
        {here}
        [[room]]
        id = "2"
        {beyond}
        [[passage]]
        from = "1"
        to = "2"
        side = "north"
        feet = {feet}
        {door}
    """
