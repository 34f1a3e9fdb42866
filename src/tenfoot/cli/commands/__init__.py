"""One module for each command, holding a click command of the same name."""
