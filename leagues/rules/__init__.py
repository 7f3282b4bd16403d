"""Pairings, calendars, standings and tie-breaks, in plain Python. Teams are just ids here."""
