"""Eigenvectors, and the ways from them to groups."""
