"""Compact rules: few, each true on its own, and every condition worth its length."""
