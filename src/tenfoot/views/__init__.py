"""What the referee sees, what the players see, and the wording of events."""
