"""What a ruleset's file adds of its own: actions, triggers, counters and decks."""
