// The home page, a prepared fight and the library: they redraw in place, and take dropped files.
// A reply that says { refresh: true } redraws the `data-live` parts, from the page at `show` if it names one.
import { dialog, openDialog, toast } from "./overlays.js";
import { redraw } from "./redraw.js";
import { post } from "./requests.js";

const complain = (error) => toast(error.message);

document.addEventListener("posted", ({ detail }) => detail.refresh && redraw(detail.show).catch(complain));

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
  const replies = [];
  const failures = [];
  for (const file of files) {
    try {
      replies.push(await post(`/open?name=${encodeURIComponent(file.name)}`, file));
    } catch (error) {
      failures.push(error.message);
    }
  }
  // Fights are listed here, but characters wait on a page of their own. A failure must be read first.
  const next = files.length === 1 ? replies[0] : replies.find(({ waiting }) => waiting);
  if (next && !failures.length) return location.assign(next.go);
  if (replies.length) await redraw();
  if (failures.length) toast(failures.join("\n"));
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
