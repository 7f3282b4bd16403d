"""The kinds of stage that make up a format, and how a competition moves through them."""
