"""The editor: a dungeon of the library or of a crawl, as a page of forms."""
