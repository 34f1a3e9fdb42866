"""The readers of counts, gear, money and armour, for whatever is typed, pasted or imported."""

from tenfoot.model.amounts.gear import amount_of, sure_amount_of
from tenfoot.model.amounts.money import item_from, sure_item_from

__all__ = ["amount_of", "item_from", "sure_amount_of", "sure_item_from"]
