"""The clock, and all that runs down with it: lights, rest and the session."""
