// Runs beside an installed @a2a-js/sdk. Sets two webhooks, and prints what it saw, as JSON.
import { randomUUID } from "node:crypto";
import { SendMessageRequest, TaskPushNotificationConfig } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";

const [url, hook] = process.argv.slice(2);
const client = await new ClientFactory().createFromUrl(url);

const { id: taskId } = await client.sendMessage(
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text: "repeat after me" }] },
    configuration: { taskPushNotificationConfig: { url: `${hook}/first`, token: "mine" } },
  }),
);
const { configs } = await client.listTaskPushNotificationConfig({ taskId });
const first = await client.getTaskPushNotificationConfig({ taskId, id: configs[0].id });
await client.createTaskPushNotificationConfig(
  TaskPushNotificationConfig.fromJSON({
    taskId,
    url: `${hook}/second`,
    authentication: { scheme: "Bearer", credentials: "sesame" },
  }),
);
await client.deleteTaskPushNotificationConfig({ taskId, id: "never-made" });
console.log(JSON.stringify({ task: taskId, url: first.url }));
