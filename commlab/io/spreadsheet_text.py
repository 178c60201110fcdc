"""Keep names that look like formulas as text in a CSV file, and get them back unchanged."""

import pandas as pd

# Apostrophes that were there already count as part of the start, so that the guard has an exact inverse.
_FORMULA_START = r"'*[=+\-@\t\r]"


def guard(cells: pd.Series) -> pd.Series:
    """Put an apostrophe before each text that a spreadsheet would run. Numeric columns stay as they are."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells
    return cells.astype("string").str.replace(f"^({_FORMULA_START})", r"'\1", regex=True)


def unguard(cells: pd.Series) -> pd.Series:
    """The inverse of `guard`, for a column of text."""
    return cells.str.replace(f"^'({_FORMULA_START})", r"\1", regex=True)
