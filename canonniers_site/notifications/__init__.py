"""Notices on the site and by mail. Other apps say what happened; this one delivers it."""
