"""Judging rules: the evidence for each, verdicts on them, and how far reviewers agree."""
