"""travel-writer: calls the other two agents, and writes the final guide."""
