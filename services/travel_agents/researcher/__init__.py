"""travel-researcher."""
