"""The referee's own orders, and what stands in for a referee in solo play."""
