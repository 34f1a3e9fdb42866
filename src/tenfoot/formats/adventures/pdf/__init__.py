"""Reads the text layer of a PDF into lines, in the order in which a person would read them."""
