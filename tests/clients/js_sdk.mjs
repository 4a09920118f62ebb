// Runs beside an installed @a2a-js/sdk, with its defaults. Prints what it saw, as JSON.
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { ListTasksRequest, SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";

const [url, gates] = process.argv.slice(2);
const client = await new ClientFactory().createFromUrl(url);
const contextId = randomUUID();

const message = (text, returnImmediately = false) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), contextId, role: "ROLE_USER", parts: [{ text }] },
    configuration: { returnImmediately },
  });

const textOf = ({ artifact, artifacts = artifact ? [artifact] : [] }) =>
  artifacts
    .flatMap((each) => each.parts)
    .map(({ content }) => (content.$case === "text" ? content.value : ""))
    .join("");

async function readThroughTheGate(stream, gate) {
  let text = "";
  for await (const { payload } of stream) {
    text += textOf(payload.value);
    if (text) writeFileSync(gate, "");
  }
  return text;
}

const start = (gate) => client.sendMessage(message(`hold ${gate}`, true));
const [first, second, never] = ["first", "second", "never"].map((name) => `${gates}/${name}`);

const seen = { version: client.protocolVersion, card: (await client.getAgentCard()).name };
seen.send = textOf(await client.sendMessage(message("repeat after me")));
seen.stream = await readThroughTheGate(client.sendMessageStream(message(`hold ${first}`)), first);
const { id } = await start(second);
seen.subscribe = await readThroughTheGate(client.resubscribeTask({ id }), second);
seen.get = textOf(await client.getTask({ id }));
seen.cancel = TaskState[(await client.cancelTask({ id: (await start(never)).id })).status.state];
seen.list = (await client.listTasks(ListTasksRequest.fromJSON({ contextId }))).tasks.length;
console.log(JSON.stringify(seen));
