"""Turn the masters into notebooks, solutions and decks."""
