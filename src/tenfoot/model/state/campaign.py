"""A campaign's dungeons, the journey between two of them, and what is kept of one while the party is elsewhere."""

import zlib

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from tenfoot.model.state.party import Timer
from tenfoot.model.state.site import SiteState

FIRST_SITE = ""
"""The id of the dungeon that a crawl began with. Each later one has its number, from 2."""


class Site(Struct, frozen=True, omit_defaults=True):
    """One of a campaign's dungeons."""

    title: str
    record: int = 0
    """The number of the record that holds the dungeon as written. It is too large to keep in every snapshot."""
    digest: str = ""
    """Of the dungeon as it was read."""
    source: str = ""
    """A digest of its file's path, or its id in the library."""
    left_at: int = 0
    """The crawl's clock in minutes, as the party last went elsewhere."""
    left_on: int = 0
    """The turn that it then was."""
    mapped: int = 0
    """How many of its rooms the party had then mapped."""
    left_in: int | None = None
    """The number of the record that holds its `IdleSite`, once the party has gone from there."""


class IdleSite(Struct, frozen=True, omit_defaults=True):
    """All that belongs to a dungeon that the party is away from. It is no part of the state until they are back."""

    site: SiteState
    marks: dict[str, int] = {}
    rolls: dict[str, int] = {}
    timers: list[Timer] = []

    def packed(self) -> bytes:
        # Sets are put in order, so that equal states give equal bytes.
        ordered = {name: sorted(value) for name, value in asdict(self.site).items() if isinstance(value, set)}
        return zlib.compress(msgspec.json.encode(replace(self, site=replace(self.site, **ordered))))

    @classmethod
    def unpacked(cls, packed: bytes) -> "IdleSite":
        return msgspec.json.decode(zlib.decompress(packed), type=cls) if packed else cls(SiteState())


class Journey(Struct, frozen=True, omit_defaults=True):
    """Until it ends, the present dungeon is the one that it began from."""

    to: str
    hours_left: int
    hours_gone: int = 0
    turned_back: bool = False


def site_number(site_id: str) -> int:
    return int(site_id or 1)
