"""Spreadsheets to read: each function takes sheets of rows, by name, and gives a file's bytes."""

import io
import zipfile

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def excel(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def open_document(**sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(line := TableRow())
            for value in row:
                line.addElement(_cell(value))
            # Calc pads every row, and then the sheet, out to its far edge.
            line.addElement(TableCell(numbercolumnsrepeated=16_000))
        table.addElement(rest := TableRow(numberrowsrepeated=1_000_000))
        rest.addElement(TableCell(numbercolumnsrepeated=16_384))
    book.write(file := io.BytesIO())
    return file.getvalue()


def _cell(value):
    if isinstance(value, int):
        return TableCell(valuetype="float", value=value)
    if not value:
        return TableCell()
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def with_cells_changed(book, change):
    """The book, with `change` applied to the XML that holds its cells."""
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            holds_cells = name in ("content.xml", "xl/worksheets/sheet1.xml")
            new.writestr(name, change(old.read(name)) if holds_cells else old.read(name))
    return file.getvalue()
