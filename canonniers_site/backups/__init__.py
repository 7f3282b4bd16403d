"""A whole site in one zip file, which restores into SQLite or PostgreSQL alike.

    manifest.json        {"format": 1, "migrations": [[app, name], ...], "made_at": ...}
    tables/<model>.jsonl the column names, then a list of values for each row
    data/...             uploads and the secret key

Rows are read and written through the models as they were at those migrations. A later release
therefore restores an old backup by loading it as it was, and migrating it forwards.
"""
