"""What the course is: its index, its languages, and the marks on its cells. Every tool reads it."""
