// The form in which an ability is written. Its draft is JSON: each control has a path into it, and the server draws it.
import { valuesOf } from "./forms.js";
import { toast } from "./overlays.js";
import { post } from "./requests.js";

let drawings = 0;

function put(draft, path, value) {
  const holder = path.slice(0, -1).reduce((outer, key, index) => {
    if (!outer[key] || typeof outer[key] !== "object") outer[key] = typeof path[index + 1] === "number" ? [] : {};
    return outer[key];
  }, draft);
  const last = path.at(-1);
  if (value !== undefined) holder[last] = value;
  else if (Array.isArray(holder)) holder.splice(last, 1);
  else delete holder[last];
}

function change(form, changes) {
  const field = form.elements.draft;
  const draft = JSON.parse(field.value);
  for (const [path, value] of changes) put(draft, path, value);
  field.value = JSON.stringify(draft);
  form.querySelector(".finder")?.setAttribute("inert", "");
}

const tell = (form) => form.elements.draft.dispatchEvent(new Event("input", { bubbles: true }));

// `wanted` is the path of the control that then has the focus, or the start of it.
async function redraw(form, wanted) {
  const menus = form.querySelector("[data-shows=menus]");
  const drawing = ++drawings;
  menus.ariaBusy = "true";
  try {
    let sent;
    let reply;
    while (sent !== form.elements.draft.value) {
      sent = form.elements.draft.value;
      reply = await post(form.dataset.draw, { draft: sent });
    }
    if (drawing !== drawings) return;
    const typing = document.activeElement.matches("input, textarea") && document.activeElement.dataset.path;
    const start = (typing || JSON.stringify(wanted)).slice(0, -1);
    menus.innerHTML = reply.html;
    const next = [...menus.querySelectorAll("[data-path]")].find(({ dataset }) => dataset.path.startsWith(start));
    next?.focus();
    if (typing && next?.type === "text") next.setSelectionRange(next.value.length, next.value.length);
    tell(form);
  } catch (error) {
    toast(error.message);
  }
  menus.ariaBusy = null;
}

async function switchView(form, view) {
  if (view === form.elements.view.value) return;
  const reply = await post(form.dataset.draw, valuesOf(form));
  if (reply.faults.length) return toast(reply.faults.map(({ message }) => message).join("\n"));
  if (view === "text") form.elements.text.value = reply.text;
  else {
    form.elements.draft.value = JSON.stringify(reply.draft);
    form.querySelector("[data-shows=menus]").innerHTML = reply.html;
  }
  form.elements.text.dataset.drawn = form.elements.text.value;
  show(form, view);
}

function show(form, view) {
  form.elements.view.value = view;
  form.noValidate = view === "text";
  for (const part of form.querySelectorAll("[data-shows]")) part.hidden = part.dataset.shows !== view;
  for (const button of form.querySelectorAll("[data-view]")) button.ariaPressed = button.dataset.view === view;
  if ("edited" in form.dataset) tell(form);
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest(".ability-form");
  if (!form || !target.matches("[data-path], [data-details]")) return;
  const value = target.type === "checkbox" ? target.checked : target.value;
  const own = target.dataset.path ? [[JSON.parse(target.dataset.path), value]] : [];
  const changes = [...own, ...JSON.parse(target.selectedOptions?.[0].dataset.put ?? "[]")];
  if (!changes.length) return;
  change(form, changes);
  if (target.matches("select")) redraw(form, changes[0][0]);
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest(".ability-form");
  const button = form && target.closest("button");
  if (!button) return;
  const { put: puts, dropPath, view } = button.dataset;
  const { text } = form.elements;
  // Text that was only looked at leaves the menus as they were, even half filled in.
  if (view === "menus" && text.value === text.dataset.drawn) show(form, view);
  else if (view) switchView(form, view).catch((error) => toast(error.message));
  // Until it is drawn again, a second click would be about another row.
  if ((!puts && !dropPath) || button.closest("[aria-busy]")) return;
  const changes = puts ? JSON.parse(puts) : [[JSON.parse(dropPath), undefined]];
  change(form, changes);
  redraw(form, puts ? changes[0][0] : changes[0][0].slice(0, -2));
});
