"""Run the masters, and write the notebooks and the index: `course build`."""
