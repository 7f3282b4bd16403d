"""The site's own pages: home, account, status and the demo."""
