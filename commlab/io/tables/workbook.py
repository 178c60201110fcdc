"""Excel and OpenDocument sheets as tables, through calamine."""

import io
import re
import zipfile
from typing import Any

from commlab.errors import CommlabError
from commlab.io import limits
from commlab.io.reading import Reading
from commlab.io.source import choose_part
from commlab.io.tables.table import Table


def workbook_tables(data: bytes, reading: Reading) -> tuple[Table, Table | None]:
    """The sheet to read, and any that describes the nodes."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_extents(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tells_merges = not _is_open_document(data)  # calamine reads no merged ranges from those.
        sheets = {
            each.name: book.get_sheet_by_name(each.name, load_merged_cells=tells_merges)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
            and (each.visible == SheetVisibleEnum.Visible or each.name == reading.options.sheet)
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise CommlabError(
            "The workbook is damaged or locked by a password. Save it again as .xlsx or as CSV."
        ) from error
    filled = [name for name, sheet in sheets.items() if sheet.height]
    if not filled:
        raise CommlabError("The workbook is empty. Choose one that holds a network.")
    # A sheet of remarks has a single column.
    wide = [name for name in filled if sheets[name].width > 1 or reading.options.sheet is not None]
    main, nodes = choose_part(wide or filled, "sheet", "sheet", reading)
    return _table(sheets[main], tells_merges), _table(sheets[nodes], tells_merges) if nodes else None


def _is_open_document(data: bytes) -> bool:
    return zipfile.is_zipfile(io.BytesIO(data)) and zipfile.Path(io.BytesIO(data), "content.xml").exists()


def _check_extents(data: bytes) -> None:
    """calamine allocates the whole rectangle up to a sheet's farthest cell, however few are filled."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                xml = archive.read(name)
                width = max(
                    map(_column_number, set(re.findall(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>', xml))), default=26
                )
                last_row = re.match(rb'<row r="(\d{1,9})"', xml[xml.rfind(b"<row ") :][:30])
                limits.CELLS.check(width * int(last_row[1]) if last_row else 0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _table(sheet: Any, tells_merges: bool) -> Table:
    limits.CELLS.check(sheet.height * sheet.width)
    rows = [list(map(_text, row)) for row in sheet.to_python()]
    first_row, first_column = sheet.start
    # A name that is merged down several rows, as in a grouped table, is stored only in the first.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if tells_merges else ():
        top, bottom, column = top - first_row, bottom - first_row, left - first_column
        if left == right and top >= 0 and 0 <= column < sheet.width:
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]
    return Table.from_rows(rows, range(first_row + 1, first_row + 1 + len(rows))).without_blanks()


def _text(cell: Any) -> str:
    """A sheet stores the name 7 as 7.0."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e16 else repr(cell)
    return str(cell).upper() if isinstance(cell, bool) else str(cell).replace("\0", "")
