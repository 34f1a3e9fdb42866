"""A sheet that a ruleset declares for itself."""
