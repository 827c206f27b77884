"""Numbers to intervals, and any column to coded levels."""
