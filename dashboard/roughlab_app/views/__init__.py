"""Views: pure functions that lay a result out as a frame for people to read."""
