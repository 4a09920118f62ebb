"""Runs where a2a-sdk 0.3 is installed. Sets two webhooks, and prints what it saw, as JSON."""

import asyncio
import json
import sys

import httpx
from a2a import types
from a2a.client import ClientConfig, ClientFactory, create_text_message_object

URL, HOOK = sys.argv[1:]


async def main():
    first = types.PushNotificationConfig(url=f"{HOOK}/first", token="mine")
    bearer = types.PushNotificationAuthenticationInfo(schemes=["Bearer"], credentials="sesame")
    second = types.PushNotificationConfig(id="b", url=f"{HOOK}/second", authentication=bearer)
    async with httpx.AsyncClient(timeout=60) as http:
        config = ClientConfig(httpx_client=http, push_notification_configs=[first])
        client = await ClientFactory.connect(URL, config)
        message = create_text_message_object(content="repeat after me")
        *_, (task, _) = [each async for each in client.send_message(message)]
        await client.set_task_callback(
            types.TaskPushNotificationConfig(task_id=task.id, push_notification_config=second)
        )
        got = await client.get_task_callback(types.GetTaskPushNotificationConfigParams(id=task.id))
    print(json.dumps({"task": task.id, "url": got.push_notification_config.url}))


asyncio.run(main())
