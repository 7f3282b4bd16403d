"""Reading and writing spreadsheets as people really save them. No database here."""
