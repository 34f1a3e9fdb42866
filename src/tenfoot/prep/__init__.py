"""The library's calls for the files that are prepared between games."""
