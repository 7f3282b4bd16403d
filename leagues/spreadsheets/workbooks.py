"""Choosing the reader for a workbook."""

import io
import warnings
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.spreadsheets import other_workbooks, workbook_limits, xlsx
from leagues.spreadsheets.sheets import Sheet

ORDINARY_XLSX = b"schemas.openxmlformats.org/spreadsheetml"


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except ValidationError:
        raise
    except Exception:  # the readers let through whatever their parsers raise on a damaged file
        raise ValidationError(
            _(
                "This workbook cannot be opened: it is damaged, or has a password. "
                "Save it again as XLSX or CSV."
            )
        ) from None


def _sheets(data: bytes) -> list[Sheet]:
    if data.startswith(b"PK"):
        with ZipFile(io.BytesIO(data)) as archive:
            workbook_limits.check(archive)
            names = (name for name in archive.namelist() if name.endswith("workbook.xml"))
            workbook_xml = b"".join(map(archive.read, names))
        if ORDINARY_XLSX in workbook_xml:
            return xlsx.read(data, workbook_xml)
    return other_workbooks.read(data)
