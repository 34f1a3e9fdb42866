"""Exact odds, simulated delves and their reports."""
