"""How good a partition is, and how alike two are."""
