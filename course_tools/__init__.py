"""The machinery behind the course. It finds the lessons in the index, and is no public interface."""
