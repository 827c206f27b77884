"""Foods with their natures and flavours, and recipes as decision tables."""
