"""Experience, levels and ticks."""
