"""What every procedure is built from: its context, its settings, checks and actors."""
