import { logo } from "./icons.js";
import { code, errorNotice } from "./parts.js";
import { session, signIn } from "./session.js";
import { component, el, h, reactive, useAction } from "./ui.js";

export const TokenForm = component(["submit"], (props) => {
  const form = reactive({ token: "", remember: false });
  const action = useAction();
  const onSubmit = (event) => {
    event.preventDefault();
    action.run(() => signIn(form.token, form.remember));
  };
  return () =>
    el("form.token-form", { onSubmit },
      el("label.field", "Token",
        el("input", {
          type: "password", required: true, autocomplete: "off", value: form.token,
          onInput: (event) => (form.token = event.target.value),
        })),
      el("label.tick",
        el("input", { type: "checkbox", onChange: (event) => (form.remember = event.target.checked) }),
        "Keep it on this device after the tab closes"),
      errorNotice(action.error ?? session.refusal),
      el("button.button.primary", { "aria-busy": action.busy }, props.submit));
});

export const signInPage = () =>
  el("main.gate",
    el(".card",
      logo(),
      el("h1", "Sign in to Sennit"),
      el("p.soft", "Paste a token from your identity provider, or from whoever runs this mesh."),
      h(TokenForm, { submit: "Sign in" }),
      el("p.soft.small", "On the gateway’s machine, this makes one:"),
      code("sennit token NAME --role approver")));
