// The fighter's form and the picker, in the dialog of any page. Every number shown comes from the server.
import "./ability-form.js";
import { showEntries } from "./entries.js";
import { valuesOf } from "./forms.js";
import { confirmed, dialog } from "./overlays.js";
import { post } from "./requests.js";

const TYPING_PAUSE = 150;
let rowsAdded = 0;
let timer;
let asking;
let checked = null;

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A fault stands under its control, or else under the nearest group that holds it.
export function showFaults(form, faults, { reveal = false } = {}) {
  for (const old of form.querySelectorAll(".fault")) old.remove();
  for (const control of form.elements) control.removeAttribute("aria-invalid");
  for (const { field, message } of faults) {
    const control = [...form.elements].find(({ name }) => name && name === field);
    const groups = [...form.querySelectorAll("[data-field]")];
    const group = groups.findLast(({ dataset }) => `${field}.`.startsWith(`${dataset.field}.`));
    const place = control?.closest(".row, .option, .rings, .ranks") ?? group ?? form.querySelector(".row");
    const label = control?.closest(".field")?.firstElementChild.textContent;
    const note = Object.assign(document.createElement("p"), { className: "fault", role: "alert" });
    note.textContent = label ? `${label} — ${message}` : message;
    place?.append(note);
    control?.setAttribute("aria-invalid", "true");
    if (reveal && place) unfold(place);
  }
  if (!reveal) return;
  form.querySelector("[aria-invalid]")?.focus();
  form.querySelector(".fault")?.scrollIntoView({ block: "center" });
}

// Until the form is submitted, a box that is still empty is no fault.
// It resolves to whether saving may go ahead.
async function preview(form, { submitted = false } = {}) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const body = { ...valuesOf(form), setting: JSON.parse(form.dataset.setting) };
  const reply = await post(form.dataset.preview, body, signal).catch(() => null);
  if (!reply) return !signal.aborted; // Saving will say what is wrong.
  const derived = form.querySelector("[data-derived]");
  if (reply.html) derived.innerHTML = reply.html;
  derived.classList.toggle("stale", !reply.html);
  if (reply.html) showEntries(form, reply);
  const faults = reply.faults.filter(({ code }) => submitted || code !== "blank");
  showFaults(form, faults, { reveal: submitted });
  return !reply.faults.length;
}

function previewSoon(form) {
  form.dataset.edited = "";
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE, form);
}

function setLimits(form) {
  for (const control of form.querySelectorAll("[data-at-most]")) {
    const limit = form.elements[control.dataset.atMost];
    control.max = limit.value || limit.placeholder;
  }
}
dialog.addEventListener("filled", () => dialog.querySelectorAll(".sheet-form").forEach(setLimits));

function addRow(blank, model = blank) {
  blank.insertAdjacentHTML("beforebegin", model.innerHTML.replaceAll(blank.dataset.token, `n${++rowsAdded}`));
  blank.previousElementSibling.querySelector("input, select").focus();
}

document.addEventListener("change", ({ target: list }) => {
  if (!list.matches("[data-pattern]") || !list.value) return;
  addRow(list.closest(".rows").querySelector(":scope > template"), list.parentElement.querySelectorAll("template")[list.value]);
  list.value = "";
  previewSoon(list.form);
});

const ROW_ACTIONS = {
  "[data-add-row]": (button) => addRow(button.previousElementSibling),
  "[data-remove-row]": (button) => {
    button.closest(".rows").querySelector(":scope > [data-add-row], [data-search]").focus();
    button.closest(".entry").remove();
  },
  "[data-raise-row]": (button) => {
    const row = button.closest(".entry");
    row.parentElement.prepend(row);
    row.querySelector("select").focus();
  },
};

document.addEventListener("click", ({ target }) => {
  const form = target.closest(".sheet-form");
  for (const [selector, act] of Object.entries(ROW_ACTIONS)) {
    const button = form && target.closest(selector);
    if (button) (act(button), previewSoon(form));
  }
});

const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filter(form, wanted) {
  for (const pick of form.querySelectorAll(".pick")) {
    pick.hidden = !pick.control.checked && !bare(pick.dataset.name).includes(bare(wanted.trim()));
  }
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (target.matches("[data-filter]")) filter(form, target.value);
  if (form?.matches(".picker") && target.name === "count") {
    for (const box of form.querySelectorAll(".how-many:not(.of-group) input")) box.placeholder = target.value || 1;
  }
  if (!form?.matches(".sheet-form")) return;
  if (target.name === "count") {
    for (const flag of form.querySelectorAll("[data-for-groups]")) flag.checked = target.value > 1;
  }
  setLimits(form);
  previewSoon(form);
});

// In the search box, Enter ticks the first match and goes on to the count.
document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || !target.matches("[data-filter]") || !target.value.trim()) return;
  event.preventDefault();
  const first = target.form.querySelector(".pick:not([hidden]) > input:not(:checked)");
  if (!first) return;
  first.checked = true;
  target.form.elements.count.select();
});

// A sheet is checked before it is posted, so that its faults show at their fields and not in a toast over them.
async function checkFirst(event) {
  const form = event.target;
  if (!form.matches(".sheet-form") || form === checked) return;
  event.preventDefault();
  event.stopPropagation();
  clearTimeout(timer);
  if (!(await preview(form, { submitted: true })) || !dialog.open) return;
  checked = form;
  form.requestSubmit();
  checked = null;
}
document.addEventListener("submit", checkFirst, true);

// No way out of a sheet that is half typed loses it without asking.
const editedSheet = () => (dialog.open ? dialog.querySelector(".sheet-form[data-edited]") : null);

async function askBeforeClosing(event) {
  const form = editedSheet();
  if (!form || document.getElementById("confirm").open) return;
  event.preventDefault();
  event.stopPropagation();
  if (await confirmed(form.dataset.confirmClose)) dialog.close();
}

function isOutside({ target, clientX, clientY }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom);
}

// A selection dragged out of the form ends in a click too.
let pressedOutside = false;
dialog.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));
const closes = (event) => event.target.closest("#dialog [data-close]") || (pressedOutside && isOutside(event));
document.addEventListener("click", (event) => closes(event) && askBeforeClosing(event), true);
// The key is caught as well as `cancel`, which a browser lets a page refuse only once in a row.
document.addEventListener("keydown", (event) => event.key === "Escape" && askBeforeClosing(event), true);
dialog.addEventListener("cancel", (event) => event.target === dialog && askBeforeClosing(event));
addEventListener("beforeunload", (event) => editedSheet() && event.preventDefault());

// The browser cannot point at a control that is folded away.
document.addEventListener("invalid", ({ target }) => unfold(target), true);
