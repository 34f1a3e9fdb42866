"""The library's front door to files that are prepared between games."""
