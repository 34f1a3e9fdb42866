"""A seat for each player: who has which character, and what they have declared."""
