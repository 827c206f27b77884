"""Example tables, foods, recipes and reference intakes, with their sources."""
