"""The task tables: the one source of truth about every task."""
