"""Saves all that can be read of a damaged crawl.

`pages` and `cells` read an SQLite file's bytes, `remains` finds a crawl's rows in them, `standing_lines` decides which
lines were played, `bridging` gets over those that are lost, and `saving` writes the new crawl.
"""
