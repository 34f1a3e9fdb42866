"""The page of a crawl's house rules, or of a ruleset that the user keeps. Its forms come from the settings' classes."""
