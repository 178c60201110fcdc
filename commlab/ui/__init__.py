"""The parts that the app's pages are made of."""

from importlib import import_module

# The first picture needs these. `commlab` imports this package while the browser is still loading.
for _library in ("pandas", "scipy.sparse.csgraph", "scipy.spatial", "networkx", "pyarrow.parquet"):
    import_module(_library)
