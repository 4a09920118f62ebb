"""travel-researcher: finds what Wikivoyage and Wikipedia say about a destination."""
