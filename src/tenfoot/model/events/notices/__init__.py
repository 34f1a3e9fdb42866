"""Events that only tell the table something. Every field of one is a fact that its readers are given."""

from tenfoot.model.events.notices import encounters, exploring, own_rules, party, sites, table, town

__all__ = ["encounters", "exploring", "own_rules", "party", "sites", "table", "town"]
