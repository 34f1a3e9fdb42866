"""Pages to print or pass round."""
