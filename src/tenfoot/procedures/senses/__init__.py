"""What the party hears, sees and smells, and the noise that it makes."""
