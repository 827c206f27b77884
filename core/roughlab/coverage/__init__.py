"""The probabilistic coverage model: from a reduct, through its matrices, to rules."""
