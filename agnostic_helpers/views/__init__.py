"""Figures and explorers: the shared style and machinery, then the views of each notebook."""
