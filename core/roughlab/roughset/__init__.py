"""Partitions and counts, regions and reducts."""
