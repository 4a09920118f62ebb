"""The console: a page of plain ES modules in static/, and the routes that serve it."""
