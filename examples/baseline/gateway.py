"""The front door: an agent that finds the employee agent, asks it, and words the answer."""

import os
from collections.abc import AsyncIterator

import uvicorn
from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from model import model
from pydantic import BaseModel
from strands import Agent
from strands_tools.a2a_client import A2AClientToolProvider

PROMPT = "You answer HR questions. Find the agent that can help, ask it, and pass its answer on."

peers = A2AClientToolProvider([os.environ.get("EMPLOYEE_AGENT_URL", "http://127.0.0.1:8001")])
tools = peers.tools
app = FastAPI(title="HR gateway")


class Inquiry(BaseModel):
    question: str


@app.get("/health")
async def health() -> dict[str, str]:
    return {"status": "healthy"}


@app.post("/inquire")
async def inquire(inquiry: Inquiry) -> StreamingResponse:
    agent = Agent(model=model, system_prompt=PROMPT, tools=list(tools), callback_handler=None)

    async def text() -> AsyncIterator[str]:
        async for event in agent.stream_async(inquiry.question):
            if "data" in event:
                yield event["data"]

    return StreamingResponse(text(), media_type="text/plain")


if __name__ == "__main__":
    uvicorn.run(app, port=int(os.environ.get("PORT", "8000")), log_level="warning")
