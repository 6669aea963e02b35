"""Spreadsheets to read: each function takes sheets of rows, by name, and gives a file's bytes."""

import io
import struct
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


def binary_excel(cells):
    """An .xlsb of one sheet. `cells` are numbers by row and column, from 0."""

    def record(kind, content=b""):
        return (
            (bytes([kind]) if kind < 128 else bytes([kind % 128 + 128, kind // 128])) + bytes([len(content)]) + content
        )

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    rows = b"".join(
        record(0, struct.pack("<I21x", row)) + record(5, struct.pack("<IId", column, 0, number))
        for (row, column), number in cells.items()
    )
    members = {
        "xl/workbook.bin": record(156, bytes(8) + text("rId1") + text("Spins")) + record(144) + record(132),
        "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.bin"/>'
        "</Relationships>",
        "xl/worksheets/sheet1.bin": record(148, bytes(16)) + record(145) + rows + record(146) + record(130),
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        for name, content in members.items():
            book.writestr(name, content)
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
