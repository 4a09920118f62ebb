"""Runs Strands agents durably. Imported only by processes that use a model."""
