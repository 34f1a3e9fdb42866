"""Plays a line with the real procedures, to find how likely each outcome is."""
