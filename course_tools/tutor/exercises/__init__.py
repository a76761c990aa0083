"""How each kind of exercise judges an answer, and how one is found by its id."""
