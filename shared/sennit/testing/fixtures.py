"""Pytest fixtures, loaded as a plugin wherever Sennit is installed."""
