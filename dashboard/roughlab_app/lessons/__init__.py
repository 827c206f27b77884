"""The Learn section: a lesson for each method, on small tables of its own."""
