"""Tenfoot keeps the clock of a tabletop dungeon crawl."""
