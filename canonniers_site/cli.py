"""The `canonniers` command, which is also `manage.py`."""

import gc
import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from canonniers_site.data_folder import data_folder, holds_a_site
from canonniers_site.database import prepare_embedded_database

MISSING_TABLE = "42P01"  # PostgreSQL's code for it
NEED_A_DATABASE = {
    "beat",
    "changepassword",
    "createsuperuser",
    "dumpdata",
    "import_results",
    "loaddata",
    "shell",
    "standings",
    "worker",
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the locale may have no letters for a club's name
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command, *arguments = sys.argv[1:] or [""]
    # The demo has its own database, so it must be known before the settings are read.
    if command == "serve" and "--demo" in arguments:
        os.environ["CANONNIERS_DEMO"] = "1"
    if command == "backup" and not ({"-h", "--help"} & {*arguments} or holds_a_site()):
        sys.exit(f"There is no site in {data_folder()}. Check CANONNIERS_DATA and DATABASE_URL.")
    # The expert's arrays are small, and further threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)  # loading and migrating make many objects, and little garbage
    try:
        django.setup()
        os.umask(0o077)  # SQLite would otherwise make its files readable by everyone
        if command in NEED_A_DATABASE:
            prepare_embedded_database()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
    except ProgrammingError as error:
        if getattr(error.__cause__, "sqlstate", None) != MISSING_TABLE:
            raise
        sys.exit("The database lacks its tables. Run the `migrate` command first.")
    except BrokenPipeError:
        # The reader has all it wants, as with `| head`. Keep Python from flushing again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)
