"""A learner's own copy of the course, and the JupyterLab that opens it."""
