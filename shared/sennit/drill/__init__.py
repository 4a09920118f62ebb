"""`sennit drill`: kills the services of a throwaway mesh, and counts what went wrong."""
