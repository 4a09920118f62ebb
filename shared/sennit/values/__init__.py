"""Results, errors, messages and settings: what every layer shares. Nothing here does I/O."""
