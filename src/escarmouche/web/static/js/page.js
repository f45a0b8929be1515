// What every page does, driven by attributes:
//   data-post="/path"  on a form or a button: posts its values (and `data-values`) as JSON. `data-confirm` asks first.
//                      The reply may say { go: "/page" }, { reload: true }, { close: true } or { notice: "…" }.
//   data-dialog="/path" opens that fragment in the dialog, and data-close closes it.
//   data-copy="text"   copies it.
import { markFaults, valuesOf } from "./forms.js";
import { confirmed, copyText, dialog, explain, hideToast, openDialog, refillWhenBack, toast } from "./overlays.js";
import { post } from "./requests.js";

const remember = (name, value) => (document.cookie = `${name}=${value}; path=/; max-age=34560000; samesite=lax`);

async function send(source, body) {
  if (source.ariaBusy === "true") return;
  if (source.dataset.confirm && !(await confirmed(source.dataset.confirm))) return;
  source.ariaBusy = "true";
  try {
    const reply = await post(source.dataset.post, body);
    hideToast();
    if (source.elements) markFaults(source);
    source.dispatchEvent(new CustomEvent("posted", { bubbles: true, detail: reply }));
    if (reply.close) dialog.close();
    if (reply.restarting) refillWhenBack();
    if (reply.notice) toast(reply.notice, { brief: true });
    if (reply.go) location.assign(reply.go);
    else if (reply.reload) location.reload();
    if (reply.go || reply.reload) return; // Still busy: a second click must not post again.
  } catch (error) {
    if (source.elements) markFaults(source, error.faults);
    toast(error.message);
  }
  source.ariaBusy = null;
}

async function open(button) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await openDialog(button.dataset.dialog).catch((error) => toast(error.message));
  button.ariaBusy = null;
}

const baseOf = (source) => JSON.parse(source.dataset.values ?? "{}");

const CLICKS = {
  "button[data-post]": (button) => send(button, baseOf(button)),
  "[data-dialog]": open,
  "[data-close]": () => dialog.close(),
  "[data-toast-close]": hideToast,
  "[data-copy]": (button) => copyText(button.dataset.copy),
  ".why": explain,
  "[data-language]": (button) => (remember("lang", button.dataset.language), location.reload()),
  "[data-switch-theme]": () => {
    const root = document.documentElement;
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    remember("theme", (root.dataset.theme = dark ? "light" : "dark"));
  },
};

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.querySelector("summary").contains(event.target)) menu.open = false;
  }
  for (const [selector, act] of Object.entries(CLICKS)) {
    const found = event.target.closest(selector);
    if (found) {
      event.preventDefault();
      act(found);
    }
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  send(form, valuesOf(form, baseOf(form), event.submitter));
});

document.addEventListener("change", ({ target }) => {
  if (target.form && "submitOnChange" in target.form.dataset) target.form.requestSubmit();
});

// A page brought back by the Back button would show a fight that has moved on.
addEventListener("pageshow", (event) => event.persisted && location.reload());
