"""A view of each method's own steps. Each module has a `show`, listed in `app_pages/methods.py`."""
