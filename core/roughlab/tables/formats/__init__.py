"""One small reader for each file format. Each gives a `Grid` of raw cells."""
