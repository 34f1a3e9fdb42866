"""Between expeditions: the haul, purses, the shop, and what the days cost."""
