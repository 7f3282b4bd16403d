"""A whole site in one zip file, which restores into SQLite or PostgreSQL alike.

    manifest.json        {"format": 1, "migrations": [[app, name], ...], "made_at": ...}
    tables/<model>.jsonl the column names, then a list of values for each row
    data/...             uploads and the secret key

Rows are read and written through the models as they were at those migrations. A later release
therefore restores an old backup by loading it as it was, and migrating it forwards.
"""

import base64
import json
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from canonniers_site.database import migrate

FORMAT = 1
BATCH = 2000
HOLD_DATA = ("accounts.User", "games.Game", "leagues.Club", "leagues.Competition")

Migration = tuple[str, str]


class BackupError(Exception):
    pass


def _stamp() -> Path:
    return Path(settings.DATA_DIR, "last-backup")


def last_made() -> datetime | None:
    return datetime.fromtimestamp(_stamp().stat().st_mtime, UTC) if _stamp().exists() else None


def _models_at(migrations: list[Migration]) -> list[type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(migrations)
    return list(state.apps.get_models(include_auto_created=True))


def _latest_applied() -> list[Migration]:
    loader = MigrationExecutor(connection).loader
    applied = {key for key in loader.graph.nodes if key in loader.applied_migrations}
    return sorted(
        key
        for key in applied
        if not any(
            child.key in applied and child.key[0] == key[0]
            for child in loader.graph.node_map[key].children
        )
    )


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as of one instant, without holding up the site's writers."""
    with connection.cursor() as cursor:
        is_postgresql = connection.vendor == "postgresql"
        cursor.execute(
            "BEGIN ISOLATION LEVEL REPEATABLE READ" if is_postgresql else "BEGIN DEFERRED"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _as_text(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value.isoformat() if hasattr(value, "isoformat") else value)


def back_up(target: Path) -> None:
    migrations = _latest_applied()
    manifest = {"format": FORMAT, "migrations": migrations, "made_at": timezone.now().isoformat()}
    # Written aside, readable by its owner only, so that a failure spoils no earlier backup.
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "backup.zip")
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
            archive.writestr("manifest.json", json.dumps(manifest))
            for model in _models_at(migrations):
                _write_table(archive, model)
            archive.writestr("data/secret-key", settings.SECRET_KEY)
            for path in filter(Path.is_file, Path(settings.MEDIA_ROOT).rglob("*")):
                archive.write(path, f"data/uploads/{path.relative_to(settings.MEDIA_ROOT)}")
        draft.replace(target)
    _stamp().touch()


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> None:
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    with archive.open(f"tables/{model._meta.label_lower}.jsonl", "w", force_zip64=True) as out:
        out.write(f"{json.dumps(columns)}\n".encode())
        out.writelines(f"{json.dumps(row, default=_as_text)}\n".encode() for row in rows)


def restore(source: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            migrations = _read_manifest(archive)
            _refuse_if_in_use()
            MigrationExecutor(connection).migrate(migrations)
            _load(archive, _models_at(migrations))
            _unpack_files(archive)
    except (zipfile.BadZipFile, KeyError, ValueError, ValidationError, IntegrityError) as error:
        raise BackupError(
            f"{source} is not a backup of this site, or is damaged ({error})."
        ) from None
    migrate()
    cache.clear()


def _read_manifest(archive: zipfile.ZipFile) -> list[Migration]:
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"{damaged} is corrupt")
    manifest = json.loads(archive.read("manifest.json"))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    known = MigrationExecutor(connection).loader.graph.nodes
    if manifest["format"] != FORMAT or not all(each in known for each in migrations):
        raise BackupError("This backup was made by a later version. Upgrade, then restore it.")
    return migrations


def _refuse_if_in_use() -> None:
    tables = connection.introspection.table_names()
    for model in map(apps.get_model, HOLD_DATA):
        if model._meta.db_table in tables and model._base_manager.exists():
            raise BackupError(
                "This site already holds data. Restore into a new data folder or an empty database."
            )


@transaction.atomic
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
    with archive.open(f"tables/{model._meta.label_lower}.jsonl") as lines:
        columns = json.loads(next(lines))
        rows = (zip(columns, json.loads(line), strict=True) for line in lines)
        while batch := list(islice(rows, BATCH)):
            model._base_manager.bulk_create(
                model(**{name: fields[name].to_python(value) for name, value in row})
                for row in batch
            )


def _unpack_files(archive: zipfile.ZipFile) -> None:
    for member in archive.infolist():
        if member.filename == "data/secret-key" or member.filename.startswith("data/uploads/"):
            member.filename = member.filename.removeprefix("data/")
            Path(archive.extract(member, settings.DATA_DIR)).chmod(0o600)
