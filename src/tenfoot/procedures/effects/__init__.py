"""What spells, table rows, features and powers do."""
