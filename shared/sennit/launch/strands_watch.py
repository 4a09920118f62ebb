"""Importing this has Strands patched as soon as any code imports it.

So the patches are in place before a service's file makes its first agent, and a service that never
uses Strands is spared a second's import.
"""

from importlib import import_module

from wrapt import register_post_import_hook

register_post_import_hook(lambda _: import_module("sennit.agents.patches"), "strands")
