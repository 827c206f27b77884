"""The search for cuts by Q-learning."""
