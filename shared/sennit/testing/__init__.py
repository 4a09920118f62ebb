"""Test doubles and a mesh of real processes, for our tests and for yours."""
