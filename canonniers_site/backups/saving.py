import base64
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import FileField, Model
from django.utils import timezone

from canonniers_site import data_folder
from canonniers_site.backups import lineage
from canonniers_site.backups.archive import (
    BATCH,
    FORMAT,
    HOLD_DATA,
    MANIFEST,
    SECRET_KEY,
    UPLOADS,
    BackupError,
    Migration,
    models_at,
    site_holds_data,
    table_file,
)
from canonniers_site.core import long_writes


def _stamp() -> Path:
    return Path(settings.DATA_DIR, "last-backup")


def last_made() -> datetime | None:
    return datetime.fromtimestamp(_stamp().stat().st_mtime, UTC) if _stamp().exists() else None


def back_up(target: Path) -> list[str]:
    """Gives the uploads that rows name but that the data folder lacks."""
    data_folder.require_writable()
    migrations = _latest_applied()
    if not migrations:
        raise BackupError("The database holds no site. Check CANONNIERS_DATA and DATABASE_URL.")
    earlier = _replaceable_contents(target)
    # The draft has no name, so a backup that is killed leaves nothing behind.
    with data_folder.lock("backup"), tempfile.TemporaryFile(dir=target.parent) as draft:
        with long_writes.none_under_way():
            lost = _write(draft, migrations)
        if only_there := [name for name in lost if UPLOADS + name in earlier]:
            raise BackupError(
                f"{target} holds {only_there[0]}, which {settings.MEDIA_ROOT} has lost. "
                "Check CANONNIERS_DATA, put the file back, or choose another name."
            )
        _put_in_place(draft, target)
    _stamp().touch()
    return lost


def _replaceable_contents(target: Path) -> set[str]:
    """What is in the file to be replaced, which may only be an earlier backup of this site."""
    if target.name.startswith(data_folder.DATABASE_FILE):
        raise BackupError(f"{target} is a name that the database uses. Choose another name.")
    if not target.exists():
        return set()
    try:
        with zipfile.ZipFile(target) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            is_ours = archive.read(SECRET_KEY) == settings.SECRET_KEY.encode()
            would_be_emptied = not site_holds_data() and _holds_data(archive)
            names = set(archive.namelist())
    except (zipfile.BadZipFile, KeyError, ValueError):
        raise BackupError(f"{target} is not a backup, so it stays. Choose another name.") from None
    if would_be_emptied or not (is_ours and lineage.covers(manifest)):
        raise BackupError(
            f"{target} is the backup of another site than the one in {settings.DATA_DIR}, so it "
            "stays. Check CANONNIERS_DATA and DATABASE_URL, or choose another name."
        )
    return names


def _holds_data(archive: zipfile.ZipFile) -> bool:
    tables = {*map(table_file, HOLD_DATA)} & {*archive.namelist()}
    return any(any(islice(archive.open(table), 1, 2)) for table in tables)


def _write(out: IO[bytes], migrations: list[Migration]) -> list[str]:
    manifest = {"format": FORMAT, "migrations": migrations, "made_at": timezone.now().isoformat()}
    manifest["made_by"] = lineage.own_id()
    models = models_at(migrations)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
        archive.writestr(MANIFEST, json.dumps(manifest))
        archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        # The snapshot dates from its first read, and under the lock no file is deleted.
        with data_folder.lock("uploads"):
            named = _uploads_named_by(models)
            paths = filter(Path.is_file, Path(settings.MEDIA_ROOT).rglob("*"))
            found = {path.relative_to(settings.MEDIA_ROOT).as_posix(): path for path in paths}
            for name, path in found.items():
                archive.write(path, UPLOADS + name)
        for model in models:
            _write_table(archive, model)
    return sorted(named - found.keys())


def _uploads_named_by(models: list[type[Model]]) -> set[str]:
    return {
        name
        for model in models
        for field in model._meta.concrete_fields
        if isinstance(field, FileField)
        for name in model._base_manager.exclude(**{field.name: ""}).values_list(
            field.name, flat=True
        )
    }


def _put_in_place(draft: IO[bytes], target: Path) -> None:
    part = target.with_name(f".{target.name}.part")
    part.unlink(missing_ok=True)
    try:
        part.touch(0o600, exist_ok=False)
        with part.open("wb") as out:
            draft.seek(0)
            shutil.copyfileobj(draft, out)
            out.flush()
            os.fsync(out.fileno())
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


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


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> None:
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    with archive.open(table_file(model._meta.label_lower), "w", force_zip64=True) as out:
        out.write(f"{json.dumps(columns)}\n".encode())
        out.writelines(f"{json.dumps(row, default=_as_text)}\n".encode() for row in rows)
