"""Notices on the site, by push and by mail. Other apps say what happened; this one delivers it."""
