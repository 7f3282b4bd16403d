"""Give each account its key, and keep everyone signed in under the backend that reads it."""

import unicodedata
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import migrations

OLD = "allauth.account.auth_backends.AuthenticationBackend"
NEW = "canonniers_site.accounts.backends.Backend"


def fill_keys(apps: Any, schema_editor: Any) -> None:
    User = apps.get_model("accounts", "User")
    users = list(User.objects.only("username"))
    for user in users:
        user.username_key = unicodedata.normalize("NFKC", user.username).casefold()
    User.objects.bulk_update(users, ["username_key"], batch_size=500)


def rename_the_backend(apps: Any, schema_editor: Any) -> None:
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.iterator():
        try:
            data = signing.loads(session.session_data, salt=store.key_salt)
        except signing.BadSignature:
            continue
        if data.get("_auth_user_backend") == OLD:
            session.session_data = store.encode(data | {"_auth_user_backend": NEW})
            session.save(update_fields=["session_data"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_username_key"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
        migrations.RunPython(rename_the_backend, migrations.RunPython.noop),
    ]
