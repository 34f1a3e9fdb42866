"""What a character is in each game: their figures, and how they are hurt and healed."""
