"""The simulated party. It knows only what players are told."""
