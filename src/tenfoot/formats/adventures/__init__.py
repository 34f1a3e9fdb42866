"""Reads the key of an adventure: its rooms, its sections, and what their words say is there."""
