"""Starts several services on this machine."""
