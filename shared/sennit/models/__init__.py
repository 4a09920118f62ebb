"""Model providers: the one place that imports their SDKs."""
