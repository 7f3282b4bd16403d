"""Small pieces that every app uses. Nothing here knows of games, clubs or accounts."""
