"""Dice notation, and the sources of chance."""
