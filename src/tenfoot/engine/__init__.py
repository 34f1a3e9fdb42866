"""Reads lines, runs them in steps, and keeps the history that undo walks."""
