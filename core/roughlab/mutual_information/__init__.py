"""Rule reduction by mutual information."""
