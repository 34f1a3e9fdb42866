"""The party: who is in it, and what it carries."""
