"""Rows as a spreadsheet to download."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from operator import itemgetter

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from leagues.spreadsheets.writing import to_csv, to_xlsx
from leagues.wording.labels import HEADINGS

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(
    request: HttpRequest,
    file_name: str,
    title: object,
    columns: Sequence[str],
    records: Callable[[], Iterable[Mapping[str, object]]],
) -> HttpResponse:
    """A plain CSV file is the same for everyone. The others are for people, in their language."""
    is_a_workbook = file_name.endswith(".xlsx")
    semicolons = request.GET.get("separator") == "semicolon"
    is_plain = not (is_a_workbook or semicolons)
    with translation.override("en" if is_plain else translation.get_language()):
        header = columns if is_plain else [str(HEADINGS[column]) for column in columns]
        rows = chain([header], map(itemgetter(*columns), records()))
        if is_a_workbook:
            body = to_xlsx(rows, str(title))
        else:  # Without the mark, Excel reads UTF-8 as if it were cp1252.
            body = to_csv(rows, ";" if semicolons else ",", "\r\n").encode("utf-8-sig")
    response = HttpResponse(body, content_type=XLSX if is_a_workbook else "text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{file_name}"'
    return response
