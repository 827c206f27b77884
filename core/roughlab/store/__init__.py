"""Keeping analyses: the SQLite store, and the single file that carries one elsewhere."""
