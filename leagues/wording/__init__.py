"""Codes from the rules, put into the reader's language."""
