"""The Merge steps page."""
