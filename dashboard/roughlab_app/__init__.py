"""The RoughLab dashboard and command line."""
