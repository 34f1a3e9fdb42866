"""The built-in rulesets, and the loading, checking and describing of any ruleset."""
