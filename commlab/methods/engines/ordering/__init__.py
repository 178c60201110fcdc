"""Tours through one side's nodes, and where to cut them."""
