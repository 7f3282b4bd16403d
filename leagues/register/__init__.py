"""A federation's register of people, with transfers and suspensions, and its mergers."""
