"""Telling a site's own backups from those of a copy of it, which has the same secret key."""

import secrets
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings


def _file(name: str) -> Path:
    return Path(settings.DATA_DIR, name)


def own_id() -> str:
    """It is not backed up, so a restored site has another."""
    if not _file("backup-id").exists():
        _file("backup-id").write_text(secrets.token_hex(8))
    return _file("backup-id").read_text()


def note_restore(manifest: dict[str, Any]) -> None:
    _file("backup-id").unlink(missing_ok=True)
    _file("backup-restored").write_text(manifest["made_at"])


def covers(manifest: dict[str, Any]) -> bool:
    """Whether this site made that backup, or was restored from it or from a later one."""
    if manifest.get("made_by", own_id()) == own_id():
        return True
    if not _file("backup-restored").exists():
        return False
    restored = datetime.fromisoformat(_file("backup-restored").read_text())
    return datetime.fromisoformat(manifest["made_at"]) <= restored
