"""Decision tables and the files that they come from."""
