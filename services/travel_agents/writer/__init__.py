"""travel-writer."""
