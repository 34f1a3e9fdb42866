"""Playtests for the web table, which are played in another process and kept in the data folder."""
