"""The terminal front end. It parses and presents, and holds no rule."""
