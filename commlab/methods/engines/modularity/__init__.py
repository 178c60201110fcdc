"""The two-mass score, greedy merging and Leiden: they serve all three modularities."""
