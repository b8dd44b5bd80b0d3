"""The mathematics, one topic a file. No plotting, widgets, files or printing."""
