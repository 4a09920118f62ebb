// The files that a task returned.

import { path, send } from "../api.js";
import { size } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { code, errorNotice, loading } from "../parts.js";
import { component, el, h, ref, useAction, watch } from "../ui.js";
import { Markdown } from "./markdown.js";
import { save } from "./save.js";

const LARGEST_PREVIEW = 100_000;

export const fetchFile = (taskId, name) => send(path`tasks/${taskId}/files/${name}`);

export const download = async (taskId, name) => save(name, await (await fetchFile(taskId, name)).blob());

const File = component(["taskId", "file"], (props) => {
  const [open, text] = [ref(false), ref(null)];
  const action = useAction();
  const read = () =>
    action.run(async () => (text.value = await (await fetchFile(props.taskId, props.file.name)).text()));
  watch([open, () => props.file.size], () => open.value && read());

  function preview() {
    if (text.value === null) return !action.error && loading(props.file.name, 2);
    return props.file.media_type.startsWith("text/markdown") ? h(Markdown, { text: text.value }) : code(text.value);
  }

  return () => {
    const { name, media_type: type, size: bytes } = props.file;
    const readable = /^(text\/(?!html)|application\/json)/.test(type) && bytes <= LARGEST_PREVIEW;
    const get = () => action.run(() => download(props.taskId, name));
    return el("li",
      el(".row",
        el("button.file-name.expander",
          readable ? { "aria-expanded": open.value, onClick: () => (open.value = !open.value) } : { onClick: get },
          icon("file"), el("span", name), el("span.soft.small", size(bytes))),
        iconButton("download", `Download ${name}`, { onClick: get })),
      errorNotice(action.error),
      open.value && el(".preview", preview()));
  };
});

export const fileList = (taskId, files) =>
  files?.length > 0 &&
  el("ul.files", { "aria-label": "Files" }, files.map((file) => h(File, { key: file.name, taskId, file })));
