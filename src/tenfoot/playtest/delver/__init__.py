"""Simulated players. They know the rules, see what players see, and act through ordinary lines."""
