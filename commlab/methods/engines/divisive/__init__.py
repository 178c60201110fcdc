"""Deleting one edge at a time."""
