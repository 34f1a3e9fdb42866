"""The rules of the crawl. Each module holds a procedure, its settings and its mechanics."""
