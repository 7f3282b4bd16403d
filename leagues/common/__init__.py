"""What every subject uses: permissions, locks, the log, notices and look-ups."""
