"""Measurements of commlab against other libraries. Run `python -m benchmarks --help`."""
