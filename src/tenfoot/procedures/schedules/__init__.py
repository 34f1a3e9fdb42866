"""The mechanics that decide when an encounter comes."""
