"""The engine's codes, put into the reader's language."""
