"""Each method as a scikit-learn classifier."""
