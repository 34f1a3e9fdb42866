from types import SimpleNamespace

import pytest
from support.seats import seat_link


@pytest.fixture
def seated(server):
    """Begins a crawl in the sample dungeon, and gives its links. Ada and Bran have seats, and the others none."""

    def begin(**choices):
        referee = server.begin(**{"dungeon": "sample"} | choices)
        server.do(referee, "look")  # This shows it to the players.
        return SimpleNamespace(referee=referee, ada=seat_link(server, "Ada"), bran=seat_link(server, "Bran"))

    return begin
