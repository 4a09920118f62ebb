"""The HTTP API that every agent serves, and the guard before all routes."""
