"""The checks behind the notebooks' coding exercises, one module for each notebook."""
