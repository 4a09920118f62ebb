"""Runs Strands code durably. Imported only by processes that use Strands."""

# First, since importing Strands may import `patches`, which needs the rest of this package.
import strands  # noqa: F401
