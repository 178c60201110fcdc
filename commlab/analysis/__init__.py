"""Questions about partitions: how they compare, whether to believe them, and what their groups are."""
