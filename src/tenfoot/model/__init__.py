"""What a crawl is made of: the dungeon, the party, the state, orders and events."""
