"""Workbooks in each format that the import reads, made from rows of values."""

import io
import zipfile
from datetime import date, time
from xml.sax.saxutils import escape

import openpyxl

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
STRICT = {
    b"http://schemas.openxmlformats.org/spreadsheetml/2006/main": (
        b"http://purl.oclc.org/ooxml/spreadsheetml/main"
    ),
    b"http://schemas.openxmlformats.org/officeDocument/2006/relationships": (
        b"http://purl.oclc.org/ooxml/officeDocument/relationships"
    ),
}


def xlsx(*rows, merged=(), iso_dates=False, **more_sheets):
    book, out = openpyxl.Workbook(iso_dates=iso_dates), io.BytesIO()
    if not rows:
        book.remove(book.active)
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for name, its_rows in more_sheets.items():
        sheet = book.create_sheet(name)
        for row in its_rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def strict_xlsx(*rows, **options):
    ordinary, out = xlsx(*rows, iso_dates=True, **options), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ordinary)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for namespace, strict in STRICT.items():
                part = part.replace(namespace, strict)
            new.writestr(name, part)
    return out.getvalue()


def ods_row(values, times=1):
    cells = "".join(map(_ods_cell, values))
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def _ods_cell(value):
    match value:
        case None:
            return "<table:table-cell/>"
        case date():
            kind = f'"date" office:date-value="{value}"'
        case time():
            kind = f'"time" office:time-value="PT{value:%HH%MM%SS}"'
        case int():
            kind = f'"float" office:value="{value}"'
        case _:
            kind = '"string"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"


def ods_of(*tables):
    """From the XML of each sheet's rows."""
    spaces = " ".join(f'xmlns:{each}="{OFFICE}:{each}:1.0"' for each in ("office", "table", "text"))
    body = "".join(
        f'<table:table table:name="S{number}">{rows}</table:table>'
        for number, rows in enumerate(tables, 1)
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet", 0)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def ods(*rows):
    return ods_of("".join(map(ods_row, rows)))
