"""When encounters come: the schedule of checks, and the mechanics of a check."""
