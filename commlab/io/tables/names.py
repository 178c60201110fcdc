"""From columns of names to node numbers, fast enough for millions of rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commlab.arrays import Ints
from commlab.io import limits
from commlab.io.tables.table import Table

BLANK = -1
_ZERO, _NINE = b"09"


def encode(table: Table, columns: Sequence[int]) -> tuple[list[str], Ints]:
    """The distinct names in natural order, and for each column its cells as positions among them."""
    cells = table.end_to_end(columns)
    if (whole := _plain_whole_numbers(cells)) is not None:
        is_used = np.zeros(whole.max() + 1, bool)
        is_used[whole] = True
        position = np.cumsum(is_used) - 1
        names = pc.cast(pa.array(np.flatnonzero(is_used)), pa.string()).to_pylist()
        return names, (whole if is_used.all() else position.take(whole)).reshape(len(columns), -1)
    encoded = pc.dictionary_encode(cells).combine_chunks()
    limits.NODES.check(len(encoded.dictionary) - 1)
    spellings = _without_float_tails(table.names(encoded.dictionary))
    if not pc.all(pc.string_is_ascii(encoded.dictionary)).as_py():
        # An accented letter, and a space, can be stored in two ways that look the same.
        composed = spellings.str.normalize("NFC").str.replace("\xa0", " ")
        spellings = spellings.mask(composed.duplicated(keep=False), composed)
    spelling, distinct = pd.factorize(spellings.where(spellings != ""))
    order = _natural_order(pa.array(distinct))
    position = np.append(np.argsort(order), BLANK)[spelling]
    names = pa.array(distinct).take(order).to_pylist()
    return names, position.take(encoded.indices.to_numpy()).reshape(len(columns), -1)


def look_alikes(names: list[str]) -> list[str]:
    """The names that differ from another only in letter case, spacing or a final full stop."""
    if "".join(names).isdigit():
        return []
    keys = pd.Series(names, dtype="string[pyarrow]").str.lower().str.replace(" ", "").str.rstrip(".")
    alike = keys[keys.duplicated(keep=False) & (keys.str.len() > 1)].sort_values(kind="stable")
    return [names[at] for at in alike.index]


def _plain_whole_numbers(cells: pa.ChunkedArray) -> Ints | None:
    """The cells as small integers, if each is spelled the one usual way. They then need no hashing."""
    if not pc.all(pc.ascii_is_decimal(cells[:100])).as_py():
        return None
    try:
        whole = pc.cast(cells, pa.int64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    if whole.min() < 0 or (largest := int(whole.max())) > min(10 * len(whole), 10**8):
        return None
    # Any other spelling, such as "007" or "+7", is longer than the number's digits.
    n_digits = len(whole) + sum(np.count_nonzero(whole >= 10**power) for power in range(1, len(str(largest))))
    return whole if n_digits == pc.sum(pc.binary_length(cells)).as_py() else None


def _without_float_tails(names: pd.Series) -> pd.Series:
    """Whole ids that were saved as floats: 2.0 by pandas where a column has a gap, 2.00e+00 by NumPy."""
    for tail in (r"(\d+(\.0)?)?", r"\d\.\d{18}e\+0\d"):
        if names[:100].str.fullmatch(tail).all() and names.str.fullmatch(tail).all():
            names = names.map(lambda name: repr(float(name))) if "e" in tail else names
            return names.str.removesuffix(".0")
    return names


def _natural_order(names: pa.Array) -> Ints:
    """The order of `text.natural_key`, whose call for each name would take longer than parsing the file."""
    text = np.frombuffer("\0".join([*names.to_pylist(), ""]).casefold().encode(), np.uint8)
    edges = np.flatnonzero(np.diff((text >= _ZERO) & (text <= _NINE), prepend=False))
    start, end = edges[::2], edges[1::2]
    significant = start.copy()
    while len(padded := np.flatnonzero(text[significant] == _ZERO)) and (significant - start).max() < 200:
        significant[padded] += 1
    # Before each number go a digit, to sort it among other characters, and its length. Its zeros go.
    n_zeros = significant - start
    zeros = np.repeat(significant - np.cumsum(n_zeros), n_zeros) + np.arange(n_zeros.sum())
    prefixes = np.column_stack([np.full(len(start), _ZERO), np.minimum(end - significant + 1, 255)])
    text = np.insert(np.delete(text, zeros), np.repeat(significant - np.cumsum(n_zeros), 2), prefixes.ravel())
    offsets = np.append(0, np.flatnonzero(text == 0) + 1)
    keys = pa.Array.from_buffers(
        pa.large_binary(), len(names), [None, pa.py_buffer(offsets), pa.py_buffer(text)]
    )
    order = pc.sort_indices(
        pa.table({"key": keys, "name": names}), [("key", "ascending"), ("name", "ascending")]
    )
    return order.to_numpy().astype(np.int64)
