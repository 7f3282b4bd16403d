"""A competition as it is lived: a player's own page, the organiser's, the screen and the paper."""
