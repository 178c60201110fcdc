"""Sampling the groups of a two-mode planted partition, and weighing their evidence."""
