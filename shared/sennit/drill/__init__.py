"""`sennit drill`: puts a throwaway mesh through faults, and counts what went wrong."""
