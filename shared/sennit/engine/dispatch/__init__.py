"""Where and when a task's turns run."""
