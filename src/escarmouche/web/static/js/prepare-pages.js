// The home page, a prepared fight and the library: they redraw in place, save as one goes, and take dropped files.
// A reply that says { refresh: true } redraws the `data-live` parts, from the page at `show` if it names one.
import { valuesOf } from "./forms.js";
import { dialog, hideToast, openDialog, toast } from "./overlays.js";
import { showFaults } from "./prepare.js";
import { get, post } from "./requests.js";

const complain = (error) => toast(error.message);
let redraws = 0;

async function redraw(address = location.href) {
  const turn = ++redraws;
  const fresh = new DOMParser().parseFromString(await get(address), "text/html");
  if (turn !== redraws) return;
  history.replaceState(null, "", address);
  document.title = fresh.title;
  Object.assign(document.body.dataset, fresh.body.dataset);
  const callbacks = { beforeAttributeUpdated: (name) => name !== "open" };
  for (const part of document.querySelectorAll("[data-live]")) {
    Idiomorph.morph(part, fresh.getElementById(part.id), { callbacks });
  }
}

document.addEventListener("posted", ({ detail }) => detail.refresh && redraw(detail.show).catch(complain));

// Saving as one goes. Saves are queued, so that the last change is the one that stays.
const setting = document.querySelector("form[data-autosave]");
let saving = null;

function save() {
  const status = document.getElementById("saving");
  status.textContent = "";
  const attempt = async () => {
    try {
      await post(setting.dataset.autosave, valuesOf(setting));
      showFaults(setting, []);
      hideToast();
      status.textContent = status.dataset.saved;
      redraw().catch(complain);
      return true;
    } catch (error) {
      showFaults(setting, error.faults ?? [], { reveal: true });
      complain(error);
      return false;
    }
  };
  const mine = (saving = (saving ?? Promise.resolve()).then(attempt).finally(() => saving === mine && (saving = null)));
}

if (setting) {
  document.addEventListener("change", ({ target }) => target.form === setting && save());
  setting.addEventListener("submit", (event) => (event.preventDefault(), save()));
  // Leaving the title for "Start" saves and starts at once: the start must wait.
  const waitForSave = (event) => {
    const outlet = saving && event.target.closest("a[href], button[data-post]");
    if (!outlet) return;
    event.preventDefault();
    event.stopPropagation();
    saving.then((saved) => saved && outlet.click());
  };
  document.addEventListener("click", waitForSave, true);
}

// Files, chosen, dropped or pasted.
const importer = () => (dialog.open ? dialog.querySelector(".importer") : null);

function offerToSave(form) {
  form.querySelector("[data-save]").disabled = !form.querySelector("[data-understood] select");
  for (const tally of form.querySelectorAll("[data-tally]")) {
    const { length } = form.querySelectorAll(tally.dataset.tally);
    tally.hidden = !length;
    tally.querySelector("b").textContent = length;
  }
}

async function understand(files) {
  if (!importer()) await openDialog(document.body.dataset.import);
  const form = importer();
  const readings = form.querySelector("[data-understood]");
  const failures = [];
  let first;
  for (const file of files) {
    try {
      const html = await post(`${form.dataset.read}&name=${encodeURIComponent(file.name ?? "")}`, file);
      readings.insertAdjacentHTML("beforeend", html);
      first ??= readings.lastElementChild;
    } catch (error) {
      failures.push([file.name, error.message].filter(Boolean).join(" — "));
    }
  }
  offerToSave(form);
  first?.scrollIntoView({ block: "start" });
  if (failures.length) toast(failures.join("\n"));
  return Boolean(first?.querySelector("select"));
}

async function open(files) {
  let reply;
  for (const file of files) {
    reply = await post(`/open?name=${encodeURIComponent(file.name)}`, file);
    if (files.length > 1) await redraw();
  }
  if (files.length === 1) location.assign(reply.go);
}

const take = (files) => (document.body.dataset.drop === "open" ? open(files) : understand(files)).catch(complain);
// Another dialog may hold a form that is half filled in.
const canTake = () => !dialog.open || importer();

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-files]")) return;
  const files = [...target.files];
  target.value = "";
  if (files.length) take(files);
});

document.addEventListener("click", async ({ target }) => {
  const form = importer();
  if (target.closest("[data-forget]")) (target.closest(".reading").remove(), offerToSave(form));
  if (target.closest("[data-read-pasted]")) {
    const box = form.querySelector("[data-pasted]");
    if (!box.value.trim()) box.focus();
    else if (await take([new Blob([box.value])])) box.value = "";
  }
});

document.addEventListener("paste", (event) => {
  const typing = event.target.closest?.("input:not([type=file]), textarea");
  if (typing || !document.body.dataset.import || !canTake()) return;
  const text = event.clipboardData.getData("text/plain");
  const files = text.trim() ? [new Blob([text])] : [...event.clipboardData.files];
  if (files.length) take(files);
});

const veil = document.querySelector(".drop-veil");
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  veil.hidden = dialog.open;
});
document.addEventListener("dragleave", (event) => event.relatedTarget || (veil.hidden = true));
document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  veil.hidden = true;
  if (canTake()) take([...event.dataTransfer.files]);
});
