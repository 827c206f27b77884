"""Rules: their measures, their wording and how they classify."""
