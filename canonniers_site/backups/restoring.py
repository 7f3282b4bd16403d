import json
import zipfile
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from redis import RedisError

from canonniers_site import data_folder
from canonniers_site.backups import lineage
from canonniers_site.backups.archive import (
    BATCH,
    FORMAT,
    MANIFEST,
    SECRET_KEY,
    UPLOADS,
    BackupError,
    Migration,
    models_at,
    site_holds_data,
    table_file,
)
from canonniers_site.database import migrate


def restore(source: Path) -> None:
    """It can be run again wherever it stopped: the rows go in last, all at once."""
    data_folder.require_writable()
    unfinished = Path(settings.DATA_DIR, "unfinished-restore.json")
    with data_folder.lock("serving", wait=False) as is_stopped:
        try:
            with zipfile.ZipFile(source) as archive:
                migrations, manifest = _read_manifest(archive), archive.read(MANIFEST)
                if not site_holds_data():
                    if not is_stopped:
                        raise BackupError("The site is running. Stop it, then restore.")
                    _clear_the_cache()
                    _unpack_files(archive)
                    lineage.note_restore(json.loads(manifest))
                    MigrationExecutor(connection).migrate(migrations)
                    with transaction.atomic():
                        _load(archive, models_at(migrations))
                        unfinished.write_bytes(manifest)
                elif not (unfinished.exists() and unfinished.read_bytes() == manifest):
                    raise BackupError(
                        "This site already holds data. "
                        "Restore into a new data folder or an empty database."
                    )
        except (zipfile.BadZipFile, KeyError, ValueError, ValidationError, IntegrityError) as error:
            raise BackupError(
                f"{source} is not a backup of this site, or is damaged ({error})."
            ) from None
        migrate()
        unfinished.unlink()


def _clear_the_cache() -> None:
    """It is keyed by versions, which a restore winds back."""
    try:
        cache.clear()
    except RedisError as error:
        raise BackupError(f"Redis cannot be reached ({error}). Start it, then restore.") from None


def _read_manifest(archive: zipfile.ZipFile) -> list[Migration]:
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"{damaged} is corrupt")
    manifest = json.loads(archive.read(MANIFEST))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    known = MigrationExecutor(connection).loader.graph.nodes
    if manifest["format"] != FORMAT or not all(each in known for each in migrations):
        raise BackupError("This backup was made by a later version. Upgrade, then restore it.")
    return migrations


def _load(archive: zipfile.ZipFile, models: list[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for model in models:  # `migrate` fills a few tables by itself, such as the permissions
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for model in models:
            _load_table(archive, model)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _load_table(archive: zipfile.ZipFile, model: type[Model]) -> None:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        field.auto_now_add = False  # these are copies of the fields, made for this restore
    with archive.open(table_file(model._meta.label_lower)) as lines:
        columns = json.loads(next(lines))
        rows = (zip(columns, json.loads(line), strict=True) for line in lines)
        while batch := list(islice(rows, BATCH)):
            model._base_manager.bulk_create(
                model(**{name: fields[name].to_python(value) for name, value in row})
                for row in batch
            )


def _unpack_files(archive: zipfile.ZipFile) -> None:
    for member in archive.infolist():
        if member.filename == SECRET_KEY or member.filename.startswith(UPLOADS):
            member.filename = member.filename.removeprefix("data/")
            Path(archive.extract(member, settings.DATA_DIR)).chmod(0o600)
