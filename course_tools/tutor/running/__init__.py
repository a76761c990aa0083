"""Run a learner's function safely, and compare what it gives."""
