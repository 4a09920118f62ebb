"""Sennit turns Strands agents into A2A services that can be trusted with real work."""

from sennit.errors import InputError, ModelError, SennitError, ToolError
from sennit.service import Service, Skill

__all__ = ["InputError", "ModelError", "SennitError", "Service", "Skill", "ToolError"]
