"""An Excel workbook's first sheet, as the CSV text that every other step reads."""

import csv
import io
import re
from decimal import Decimal
from itertools import islice
from typing import Any
from zipfile import ZipFile

from mallbots_stores.importing.faults import BadFile, unreadable
from mallbots_stores.importing.sheet import MAX_ROWS

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MAX_UNPACKED = 60 * 2**20
_MAX_TEXT = 20 * 2**20
_MAX_COLUMNS = 200


def is_workbook(body: bytes) -> bool:
    return body.startswith(b"PK\x03\x04")


def text_of_workbook(body: bytes) -> str:
    # It takes 15 MB, and most replicas never see a workbook.
    import openpyxl

    text = io.StringIO()
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(body)).infolist()) > _MAX_UNPACKED:
            raise unreadable("the workbook is larger than 60 MiB unpacked: split it")
        book = openpyxl.load_workbook(io.BytesIO(body), read_only=True, data_only=True)
        sheet: Any = next(each for each in book.worksheets if each.sheet_state == "visible")
        # Some programs write a wrong size into the file.
        sheet.reset_dimensions()
        rows, writer = sheet.iter_rows(max_col=None), csv.writer(text)
        for row in islice(rows, 2 * MAX_ROWS):
            writer.writerow(map(_shown, row[:_MAX_COLUMNS]))
            if text.tell() > _MAX_TEXT:
                raise unreadable("the sheet holds more than 20 MiB of text: split it")
        if any(cell.value is not None for row in rows for cell in row):
            raise unreadable(f"the sheet has more than {MAX_ROWS:,} rows: split it")
    except BadFile:
        raise
    except Exception:  # A damaged file can fail in the unzipping, the XML or openpyxl.
        raise unreadable("this is not a workbook that can be read: save it as .xlsx") from None
    return text.getvalue()


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    # Excel keeps 15 digits, so 0.1 + 0.2 is 0.3 there.
    number = f"{Decimal(f'{value:.15g}'):f}"
    # A SKU's leading zeros may be only in its format. A last zero tells decimals from thousands.
    if re.fullmatch(r"0+", cell.number_format or ""):
        number = number.zfill(len(cell.number_format))
    return f"{number}0" if "." in number and len(number.partition(".")[2]) == 3 else number
