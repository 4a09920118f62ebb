"""One service as an HTTP server."""
