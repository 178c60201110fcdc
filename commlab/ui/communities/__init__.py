"""The Communities page."""
