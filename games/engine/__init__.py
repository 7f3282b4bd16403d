"""The rules of Les Canonniers, in the standard library alone.

The engine reads no clock and no global random source, and it reports codes rather than
sentences, so that every caller can word them in its own language.
"""
