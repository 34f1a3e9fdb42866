"""Exits and doors."""
