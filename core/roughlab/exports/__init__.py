"""Results as files: CSV, workbooks, JSON and LaTeX."""
