"""Networks in rows and columns: delimited text, workbooks and pasted cells."""

from commlab.io.draft import Draft
from commlab.io.reading import Reading
from commlab.io.source import Source
from commlab.io.tables.delimited import delimited_table
from commlab.io.tables.edge_list import edge_list_draft, lists_draft
from commlab.io.tables.header import has_header
from commlab.io.tables.kind import is_adjacency_lists, matrix_labels, with_names_first
from commlab.io.tables.margins import without_margins
from commlab.io.tables.matrix import matrix_draft
from commlab.io.tables.table import Table
from commlab.io.tables.workbook import workbook_tables


def load_table(source: Source, reading: Reading, text: str | None = None) -> tuple[Table, Table | None]:
    """The cells of a file, and of any sheet that describes the nodes. Give `text` if already decoded."""
    if source.is_workbook:
        table, node_sheet = workbook_tables(source.data, reading)
    else:
        table, node_sheet = delimited_table(source.text(reading) if text is None else text, reading), None
    # A spreadsheet that expects another separator puts each whole line of a CSV file in one cell.
    if (
        table.width == 1
        and not reading.options.separator
        and all(set(cell) & {",", ";"} for (cell,) in table.sample)
    ):
        table = delimited_table("\n".join(table.text(0)), reading)
    return table, node_sheet


def table_draft(table: Table, reading: Reading) -> Draft:
    reading.first_rows = table.preview()
    kind = reading.options.kind
    reading.decided |= {"kind": kind, "header": reading.options.header}
    if kind == "lists" or (kind is None and is_adjacency_lists(table, reading)):
        return lists_draft(table, reading)
    table = with_names_first(without_margins(table, reading), reading)
    if kind != "edges" and (labels := matrix_labels(table, reading)):
        return matrix_draft(table, *labels, reading)
    return edge_list_draft(table.headed(has_header(table, reading), reading), reading)
