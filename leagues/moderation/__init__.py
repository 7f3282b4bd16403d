"""Reports of names and messages, and the pages where staff deal with them."""
