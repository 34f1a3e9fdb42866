"""The mechanics of searching."""
