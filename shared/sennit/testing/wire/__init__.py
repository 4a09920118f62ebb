"""The providers' wire formats, as `ModelServer` speaks them."""
