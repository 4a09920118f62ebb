"""A2A on the wire: the one place that imports its SDK."""
