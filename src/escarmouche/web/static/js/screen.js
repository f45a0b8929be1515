// Bringing in a new screen without losing what the viewer is typing, has unfolded or is dragging.
import { dialog } from "./overlays.js";
import { get } from "./requests.js";
import { settled } from "./settling.js";

export const base = document.body.dataset.fight;
const screen = document.getElementById("screen");
const title = document.title;
const touched = new WeakSet();
let shown = { at: 0 };
let held = false;

document.addEventListener("input", ({ target }) => target.form && touched.add(target.form));

// What a form held has been sent: the next screen may overwrite it.
export function release(form) {
  touched.delete(form);
  if (!("submitOnChange" in form.dataset)) form.reset(); // Such a form already shows what is now true.
}

export function hold(holding) {
  held = holding;
  if (!held) draw();
}

export function show(reply) {
  if (reply.at < shown.at && shown.at - reply.at < 60) return; // Overtaken, unless the clock was set back.
  const changed = reply.screen !== shown.screen;
  shown = reply;
  if (changed) draw();
  refreshDialog();
}

// It changes with the question, and when an answer goes to someone else for approval.
const stageKey = () => [...screen.querySelectorAll(".stage > section")].map(({ id }) => id).join();

// A form unfolds below the row of buttons, which is often off the screen.
document.addEventListener(
  "toggle",
  ({ target }) => target.matches(".unfolds[open], .by-post[open]") && target.scrollIntoView({ block: "nearest" }),
  { capture: true },
);

function draw() {
  if (held || !shown.screen) return;
  settled(redraw);
}

function redraw() {
  const wasCalled = screen.querySelector("[data-called]") !== null;
  const wasAbout = stageKey();
  morph(screen, shown.screen);
  const called = screen.querySelector("[data-called]")?.dataset.called;
  document.title = called ? `● ${called}` : title;
  if (called && !wasCalled && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  const typing = document.activeElement.matches("input, textarea, select");
  if ((called || screen.querySelector("#scene, .on-hold")) && !typing && stageKey() !== wasAbout) scrollTo({ top: 0 });
  if (!typing && !dialog.open && matchMedia("(pointer: fine)").matches) screen.querySelector("[data-focus]")?.focus();
  document.dispatchEvent(new Event("drawn"));
}

export async function refreshDialog() {
  const path = dialog.dataset.path;
  if (!dialog.open || !dialog.querySelector("[data-live]")) return;
  const html = await get(path).catch((error) => error.status === 404 && dialog.close());
  if (html && dialog.dataset.path === path) morph(document.getElementById("dialog-body"), html);
}

function morph(target, html) {
  const typed = [...target.querySelectorAll("form[id]")].filter((form) => touched.has(form)).map(remember);
  const forecast = (node) => node.matches?.("[data-preview] [data-rolls], [data-preview] [data-odds]");
  Idiomorph.morph(target, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !(forecast(old) && forecast(fresh)),
      beforeAttributeUpdated: (name, node) =>
        !(name === "open" && node.tagName === "DETAILS") &&
        !(name === "value" && node === document.activeElement && touched.has(node.form) && !isChoice(node)),
    },
  });
  typed.forEach((restore) => restore());
}

const isChoice = (control) => ["checkbox", "radio"].includes(control.type);
const keyOf = (control) => `${control.name} ${control.dataset.companion} ${isChoice(control) ? control.value : ""}`;

// By name rather than by place: a target may have fallen meanwhile, and the others moved up.
function remember(form) {
  const controls = (one) => [...one.elements].filter((control) => control.matches("input, select, textarea"));
  const values = new Map();
  for (const control of controls(form)) {
    values.set(keyOf(control), [...(values.get(keyOf(control)) ?? []), isChoice(control) ? control.checked : control.value]);
  }
  const id = form.getAttribute("id");
  return () => {
    const fresh = document.getElementById(id);
    if (!fresh) return touched.delete(form);
    touched.add(fresh);
    for (const control of controls(fresh)) {
      const value = values.get(keyOf(control))?.shift();
      if (value === undefined || (control.type === "radio" && !value)) continue;
      if (isChoice(control)) control.checked = value;
      else if (control.value !== value) control.value = value;
    }
  };
}
