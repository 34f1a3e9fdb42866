"""Traps: setting them off, and disarming them."""
