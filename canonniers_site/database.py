"""Bringing the database's tables up to date."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from canonniers_site import data_folder
from canonniers_site.core import long_writes


def migrate() -> None:
    data_folder.require_writable()
    # Two commands started together must not both create the tables.
    with data_folder.lock("migrate"):
        long_writes.recover()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


def prepare_embedded_database() -> None:
    """Create or upgrade the SQLite database. PostgreSQL is migrated by `migrate` or `serve`."""
    if not settings.DATABASE_URL:
        migrate()
