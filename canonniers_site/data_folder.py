"""Where the site keeps its SQLite database, its uploads and its secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()


def data_folder() -> Path:
    if chosen := os.environ.get("CANONNIERS_DATA"):
        return Path(chosen).expanduser().resolve()
    return PACKAGE.parent / "var" if IN_CHECKOUT else platformdirs.user_data_path("canonniers")


def secret_key(folder: Path) -> str:
    """The key kept in `folder`, which is made on first use."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # Linking fails if another process got there first, so all end up with one key.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
