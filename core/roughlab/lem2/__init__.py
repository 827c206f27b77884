"""LEM2, the local covering algorithm of LERS."""
