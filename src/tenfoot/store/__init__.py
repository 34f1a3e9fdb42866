"""The crawl file, and the user's library of bestiaries and dungeons."""
