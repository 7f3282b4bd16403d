"""Live updates. A stream says that something changed, or brings the page's fragment as it now is.

Only channel names travel between processes, and every update is read afresh from the database, so
a lost message costs no more than a short delay.
"""
