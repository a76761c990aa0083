"""The machinery behind the course. It reads the index of lessons, and is no public interface."""
