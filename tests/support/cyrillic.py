"""A small file of each kind, to be saved in Windows-1251, which Tenfoot does not read."""

CYRILLIC = {
    "table": "d6 Wanderers\n1-3 Гоблины\n4-6 Rats\n",
    "dungeon": 'title = "Гоблины"\n[[room]]\nid = 1\n',
    "party": "Name,HP\nГоблины,5\n",
    "rules": 'extends = "classic"\nsummary = "Гоблины"\n',
}
