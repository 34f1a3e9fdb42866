"""A campaign of several dungeons: going from one to another, and restocking."""
