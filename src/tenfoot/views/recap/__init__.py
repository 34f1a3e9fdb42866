"""Recaps of sessions."""
