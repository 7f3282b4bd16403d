"""Clubs, their members and rosters, and the ratings of clubs and players."""
