"""Encounters: who is met, and how it goes short of a fight."""
