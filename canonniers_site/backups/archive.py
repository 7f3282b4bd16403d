"""What saving and restoring agree on."""

from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "data/secret-key"
UPLOADS = "data/uploads/"
BATCH = 2000
HOLD_DATA = ("accounts.user", "games.game", "leagues.club", "leagues.competition")

Migration = tuple[str, str]


class BackupError(Exception):
    pass


def table_file(label: str) -> str:
    return f"tables/{label}.jsonl"


def models_at(migrations: list[Migration]) -> list[type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(migrations)
    return list(state.apps.get_models(include_auto_created=True))


def site_holds_data() -> bool:
    tables = connection.introspection.table_names()
    return any(
        model._meta.db_table in tables and model._base_manager.exists()
        for model in map(apps.get_model, HOLD_DATA)
    )
