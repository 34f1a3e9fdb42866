"""Getting about: rates, routes, arriving in a room, and leaving the dungeon."""
