// The dialog, the confirmation, the toast and the breakdown bubble that every page has.
import { get } from "./requests.js";
import { settled } from "./settling.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
const byId = (id) => document.getElementById(id);
const toastBox = byId("toast");
const bubble = byId("why");
let toastTimer;
let toastsShown = 0;

export const dialog = byId("dialog");

// Safari 16 has no popovers: there, the style sheet alone lays these boxes over the page.
function raise(box) {
  box.hidden = false;
  box.showPopover?.();
}

function lower(box) {
  if (!box.hidden) box.hidePopover?.();
  box.hidden = true;
}

export async function openDialog(path) {
  byId("dialog-body").innerHTML = await get(path);
  dialog.dataset.path = path;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[autofocus]")?.focus();
  dialog.dispatchEvent(new Event("filled", { bubbles: true }));
}

// Sharing restarts the table. A dialog that no stream keeps up to date is filled again once the table is back.
export function refillWhenBack(path = dialog.dataset.path) {
  setTimeout(async () => {
    if (!dialog.open || dialog.dataset.path !== path || dialog.querySelector("[data-live]")) return;
    await openDialog(path).catch((error) => (error.offline ? refillWhenBack(path) : toast(error.message)));
  }, RETRY_MS);
}

export function confirmed(question) {
  const box = byId("confirm");
  byId("confirm-text").textContent = question;
  box.returnValue = "no";
  settled(() => box.showModal());
  return new Promise((resolve) =>
    box.addEventListener("close", () => (settled(), resolve(box.returnValue === "yes")), { once: true }),
  );
}

// `action` puts a button beside the message, which says "force it" or its `label`. A `brief` one goes away by itself.
// One that says that the table does not answer gives way, once it does, to whatever `whenBack` shows.
export function toast(message, { action, label, brief, whenBack = sayBack } = {}) {
  hideToast();
  (dialog.open ? dialog : document.body).append(toastBox); // Outside an open dialog, nothing can be clicked.
  toastBox.querySelector("p").textContent = message;
  toastBox.classList.toggle("good", Boolean(brief));
  const button = toastBox.querySelector("[data-toast-action]");
  button.hidden = !action;
  button.textContent = label ?? toastBox.dataset.force;
  button.onclick = () => (hideToast(), action());
  settled(() => raise(toastBox));
  if (brief) toastTimer = setTimeout(hideToast, 3000);
  if (message === toastBox.dataset.offline) retry(whenBack, toastsShown);
}

// `attempt` fails for as long as the table is away. It gives the arguments of the next toast.
function retry(attempt, shown) {
  toastTimer = setTimeout(async () => {
    const next = await attempt(AbortSignal.timeout(PATIENCE_MS)).catch((error) => !error.offline && [error.message]);
    if (shown !== toastsShown) return;
    if (next) toast(...next);
    else retry(attempt, shown);
  }, RETRY_MS);
}

const sayBack = (signal) => get("/static/seal.svg", signal).then(() => [toastBox.dataset.back]);

export function hideToast() {
  toastsShown += 1;
  clearTimeout(toastTimer);
  lower(toastBox);
}

// Shows, beside a `.why` button, the hidden element that follows it.
export function explain(button) {
  lower(bubble);
  (dialog.open ? dialog : document.body).append(bubble);
  bubble.replaceChildren(...button.nextElementSibling.cloneNode(true).childNodes);
  raise(bubble);
  const [from, size] = [button.getBoundingClientRect(), bubble.getBoundingClientRect()];
  const room = dialog.open ? dialog.getBoundingClientRect() : new DOMRect(0, 0, innerWidth, innerHeight);
  const fitsBelow = from.bottom + size.height + 12 < room.bottom;
  bubble.style.left = `${Math.max(room.left + 8, Math.min(from.left, room.right - size.width - 8))}px`;
  bubble.style.top = `${fitsBelow ? from.bottom + 4 : Math.max(room.top + 8, from.top - size.height - 4)}px`;
}

document.addEventListener("pointerdown", ({ target }) => bubble.contains(target) || lower(bubble));
for (const name of ["close", "filled"]) dialog.addEventListener(name, () => lower(bubble));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || bubble.hidden) return;
  event.preventDefault(); // The dialog under it stays open.
  lower(bubble);
});

// Takes a text or a promise of one, and answers whether it was copied. A promise that fails is thrown to the caller.
// Call it within the click, before any `await`: WebKit refuses the clipboard afterwards.
export async function copyText(text) {
  const copied = (await writeToClipboard(text)) || copySelected(await text);
  toast(toastBox.dataset[copied ? "copied" : "notCopied"], { brief: copied });
  return copied;
}

async function writeToClipboard(text) {
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  blob.catch(() => {}); // `copyText` throws it.
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

// A phone on the local network is no secure context, and has no navigator.clipboard.
function copySelected(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text });
  (dialog.open ? dialog : document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}
