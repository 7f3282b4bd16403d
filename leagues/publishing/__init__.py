"""Taking a competition elsewhere: exports, calendars, frames and paper."""
