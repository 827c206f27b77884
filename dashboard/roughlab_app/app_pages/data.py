"""Data: open a table, check how it was read, and give each column its role."""

from roughlab_app import state
from roughlab_app.widgets.grid import show_grid

show_grid(state.table().frame, "table")
