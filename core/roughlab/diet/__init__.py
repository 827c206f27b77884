"""Foods that a person likes, and days of them that meet nine reference intakes."""
