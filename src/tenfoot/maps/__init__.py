"""Maps as SVG. `room_chart` lists what an audience knows, `layout` places it, and the rest draw only from those."""

from tenfoot.maps.drawing import Drawing, crawl_svg, draw, dungeon_svg

__all__ = ["Drawing", "crawl_svg", "draw", "dungeon_svg"]
