"""Price lists as referees bring them. `rows` parts any table file into cells, and `reading` finds the prices."""

from tenfoot.formats.prices.reading import PriceList, read_prices

__all__ = ["PriceList", "read_prices"]
