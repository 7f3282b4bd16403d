"""Reading fixtures, results and rosters in from files."""
