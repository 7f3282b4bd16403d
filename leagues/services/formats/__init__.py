"""How each kind of stage is drawn, and how it moves on. Callers hold the competition's lock."""
