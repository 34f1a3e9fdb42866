"""The web table: a front end that parses and presents, and holds no rule."""
