"""The ways that hidden things come to light."""
