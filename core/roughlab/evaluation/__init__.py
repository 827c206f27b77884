"""How well rules classify rows that they were not found from."""
