"""What templates are given. All of it is built from a seat's view, never from the match."""
