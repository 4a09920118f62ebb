"""travel-guide."""
