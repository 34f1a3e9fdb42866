"""Draws the icons for a phone's home screen from torch.svg. Run it after changing that."""

from pathlib import Path

import resvg_py

import tenfoot.web
from tenfoot.web.routes.home_screen import ICON_SIZES, NIGHT

STATIC = Path(tenfoot.web.__file__).with_name("static")
APPLES_SIZE = 180

if __name__ == "__main__":
    # A phone may cut an icon to a circle, so the flame keeps to the middle.
    flame = (STATIC / "torch.svg").read_text(encoding="utf-8").replace('viewBox="0 0 24 24"', 'viewBox="-5 -5.5 34 34"')
    for size in (APPLES_SIZE, *ICON_SIZES):
        picture = resvg_py.svg_to_bytes(svg_string=flame, width=size, height=size, background=NIGHT)
        (STATIC / "icons" / f"{size}.png").write_bytes(picture)
