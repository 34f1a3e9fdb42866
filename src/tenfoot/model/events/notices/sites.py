"""Notices about a campaign's dungeons and the road between them."""

from tenfoot.model.events.base import Notice


class HowToGoOn(Notice, frozen=True, tag="how_to_go_on"):
    pass


class NothingToRestock(Notice, frozen=True, tag="nothing_to_restock"):
    pass
