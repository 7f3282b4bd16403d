"""Telling which column holds what, from its cells and the clues in its heading.

Cells show what kind of thing a column holds. They cannot show which of two is the home side's:
only a heading or the user can, since the order of the columns proves nothing.
"""
