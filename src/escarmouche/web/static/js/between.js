// A player's page between fights: it stays up to date, goes to the next fight by itself, and sends a new sheet.
import { toast } from "./overlays.js";
import { get, post } from "./requests.js";

const POLL_MS = 2000;
const { seat, table } = document.body.dataset;
const offline = document.getElementById("offline");
let shown;

async function catchUp() {
  let html;
  try {
    html = await get(`/seat/${seat}/sheets`, AbortSignal.timeout(10000));
  } catch (error) {
    if ([401, 403, 404].includes(error.status) && !error.offline) location.reload();
    offline.hidden = false;
    return;
  }
  offline.hidden = true;
  if (html === shown) return;
  shown = html;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (fresh.body.dataset.table && fresh.body.dataset.table !== table) return location.assign(`/seat/${seat}`);
  // What the player is filling in stays as it is.
  const callbacks = { beforeNodeMorphed: (node) => !node.matches?.("[data-send]") };
  Idiomorph.morph(document.getElementById("between"), fresh.getElementById("between"), { callbacks });
}

async function keepUp() {
  if (!document.hidden) await catchUp();
  setTimeout(keepUp, POLL_MS);
}

async function send(fold, file) {
  try {
    const { notice } = await post(`${fold.dataset.send}?name=${encodeURIComponent(file.name ?? "")}`, file);
    fold.querySelector("textarea").value = "";
    fold.open = false;
    toast(notice, { brief: true });
    await catchUp();
  } catch (error) {
    toast(error.message);
  }
}

document.addEventListener("change", ({ target }) => {
  const [file] = target.files ?? [];
  if (!file) return;
  target.value = "";
  send(target.closest("[data-send]"), file);
});

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("[data-send-pasted]")?.closest("[data-send]");
  const box = fold?.querySelector("textarea");
  if (box?.value.trim()) send(fold, new Blob([box.value]));
  else box?.focus();
});

setTimeout(keepUp, POLL_MS);
