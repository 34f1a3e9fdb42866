"""The lines that every front end takes, and how each becomes orders."""
