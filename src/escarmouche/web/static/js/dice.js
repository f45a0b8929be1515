// The dice page: the charts follow the form, and so does the address, which can be kept.
import { toast } from "./overlays.js";
import { get } from "./requests.js";

const SETTLE_MS = 120;
const form = document.getElementById("rolls");
let timer, pending;

async function redraw(signal) {
  const query = new URLSearchParams(new FormData(form));
  const { html, faults, plain } = await get(`/dice/odds?${query}`, signal);
  document.getElementById("dice-odds").innerHTML = html;
  for (const note of form.querySelectorAll("[data-fault]")) {
    note.textContent = faults[note.dataset.fault] ?? "";
    form.elements[note.dataset.fault].ariaInvalid = note.textContent ? "true" : null;
  }
  form.querySelectorAll(".roll").forEach((row, index) => row.classList.toggle("d20", plain.includes(index)));
  history.replaceState(null, "", `?${query}`);
}

function soon() {
  clearTimeout(timer);
  pending?.abort();
  const { signal } = (pending = new AbortController());
  timer = setTimeout(() => redraw(signal).catch((error) => signal.aborted || toast(error.message)), SETTLE_MS);
}

form.addEventListener("input", soon);
form.addEventListener("submit", (event) => (event.preventDefault(), soon()));
