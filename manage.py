#!/usr/bin/env python
from canonniers_site.cli import main

if __name__ == "__main__":
    main()
