// A prepared fight's title and setting are saved as one goes. Only what was changed here is sent, so that another
// tab's changes stay.
import { hideToast, toast } from "./overlays.js";
import { showFaults } from "./prepare.js";
import { redraw } from "./redraw.js";
import { post } from "./requests.js";

const TYPING_PAUSE = 300;
const form = document.getElementById("setting");
const status = document.getElementById("saving");
const path = form.dataset.autosave;
const draftKey = `unsaved:${path}`;

// By control name. A browser may refill a form by itself, so what the server sent is read from the defaults.
function valuesIn(source, { asServed = false } = {}) {
  const values = {};
  for (const control of source.elements) {
    if (!control.name) continue;
    const checked = asServed ? control.defaultChecked : control.checked;
    if (control.type === "checkbox") values[control.name] = String(checked);
    else if (control.type === "radio") values[control.name] = checked ? control.value : values[control.name];
    else if (!asServed) values[control.name] = control.validity.badInput ? "?" : control.value.trim();
    else values[control.name] = control.defaultValue ?? control.querySelector("[selected]").value;
  }
  return values;
}

function show(name, value) {
  const control = form.elements[name];
  if (control?.type === "checkbox") control.checked = value === "true";
  else if (control) control.value = value;
}

const stored = valuesIn(form, { asServed: true });
const changes = () => Object.entries(valuesIn(form)).filter(([name, value]) => value !== stored[name]);
let queue = Promise.resolve();
let underWay = 0;
let failed = false;
let timer;

function nested(entries) {
  const body = {};
  for (const [name, value] of entries) {
    const [key, inner] = name.split(".");
    body[key] = inner ? { ...body[key], [inner]: value } : value;
  }
  return body;
}

function tell() {
  const unsaved = underWay || changes().length ? "pending" : "saved";
  status.dataset.state = failed ? "failed" : unsaved;
  status.textContent = status.dataset[status.dataset.state];
}

// Takes in what was changed elsewhere, except where something was just typed here.
async function catchUp(sent = []) {
  const fresh = valuesIn((await redraw()).getElementById(form.id), { asServed: true });
  const shown = valuesIn(form);
  for (const [name, value] of Object.entries(fresh)) {
    const typing = name === document.activeElement.name && sent.some(([other]) => other === name);
    if (typing || shown[name] !== stored[name] || value === stored[name]) continue;
    show(name, value);
    stored[name] = value;
  }
}

// It resolves to whether all that is shown is stored.
async function send(reveal) {
  const sent = changes();
  if (!sent.length && !failed) return true;
  underWay += 1;
  try {
    await post(path, nested(sent));
    Object.assign(stored, Object.fromEntries(sent));
    showFaults(form, []);
    if (failed) hideToast();
    failed = false;
  } catch (error) {
    failed = true;
    // With no answer, the server may have taken them or not: they are sent again whatever they become.
    if (error.offline) for (const [name] of sent) stored[name] = undefined;
    showFaults(form, error.faults ?? [], { reveal });
    if (reveal || !error.faults?.length) toast(error.message);
  }
  underWay -= 1;
  tell();
  if (!failed) await catchUp(sent).catch(complain);
  return !failed;
}

const complain = (error) => toast(error.message);

// One at a time, so that the last change is the one that stays.
function inTurn(task) {
  queue = queue.then(task).catch(complain);
  return queue;
}

function save({ reveal = true } = {}) {
  clearTimeout(timer);
  return inTurn(() => send(reveal));
}

document.addEventListener("input", ({ target }) => {
  if (target.form !== form) return;
  tell();
  clearTimeout(timer);
  timer = setTimeout(save, TYPING_PAUSE, { reveal: false });
});
document.addEventListener("change", ({ target }) => target.form === form && save());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
addEventListener("online", () => save({ reveal: false }));
addEventListener("focus", () => inTurn(() => catchUp().catch(() => {})));

// The server starts the fight only if its rules are those that this page showed at the click.
async function start(button) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  const shown = nested(Object.entries(valuesIn(form)));
  try {
    if (await save()) {
      location.assign((await post(button.dataset.start, { shown })).go);
      return;
    }
  } catch (error) {
    complain(error);
    if (!error.offline) await inTurn(catchUp);
  }
  button.ariaBusy = null;
}

// Whatever else is made from the fight waits until it is saved.
async function waitForSave(event) {
  const starter = event.target.closest("[data-start]");
  if (starter) return start(starter);
  const outlet = event.target.closest("#outlets :is(a[href], button[data-post]:not(.danger)), #settle");
  if (!outlet || !(underWay || changes().length)) return;
  event.preventDefault();
  event.stopPropagation();
  if (await save()) outlet.click();
}
document.addEventListener("click", waitForSave, true);

// A last request outlives the page. A reload may overtake it, so the next page is also left a draft.
function leave() {
  const unsaved = changes();
  if (!unsaved.length) return;
  const [headers, body] = [{ "content-type": "application/json" }, JSON.stringify(nested(unsaved))];
  fetch(path, { method: "POST", headers, body, keepalive: true }).catch(() => {});
  sessionStorage.setItem(draftKey, JSON.stringify(unsaved.map(([name, value]) => [name, value, stored[name]])));
}
addEventListener("pagehide", leave);
document.addEventListener("visibilitychange", () => document.hidden && save({ reveal: false }));
addEventListener("beforeunload", (event) => failed && changes().length && event.preventDefault());

for (const [name, value, before] of JSON.parse(sessionStorage.getItem(draftKey) ?? "[]")) {
  if (before === null || before === stored[name]) show(name, value);
}
sessionStorage.removeItem(draftKey);
if (changes().length) save();
