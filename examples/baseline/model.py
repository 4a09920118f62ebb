"""The model that both agents use: OpenAI, or a compatible server at OPENAI_BASE_URL."""

import os

from openai import AsyncOpenAI
from strands.models.openai import OpenAIModel

# Without a client of its own, Strands would build one, with an SSL context, for every call.
model = OpenAIModel(client=AsyncOpenAI(), model_id=os.environ.get("OPENAI_MODEL", "gpt-5.4"))
