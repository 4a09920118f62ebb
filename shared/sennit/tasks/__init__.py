"""Accepting, running and recovering tasks."""
