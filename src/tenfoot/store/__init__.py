"""The crawl file."""
