"""Dungeons, parties and tables as files."""
