// The GM's campaign pages: a rest shows its result as it is typed, and what players send shows up by itself.
import { valuesOf } from "./forms.js";
import { dialog, openDialog, toast } from "./overlays.js";
import { redraw } from "./redraw.js";
import { post } from "./requests.js";

const WATCH_MS = 5000;
let previews = 0;

document.addEventListener("input", async ({ target: { form } }) => {
  if (!form?.dataset.rest) return;
  const turn = ++previews;
  const outcomes = await post(form.dataset.rest, valuesOf(form)).catch(() => ({}));
  if (turn !== previews) return;
  for (const place of form.querySelectorAll("[data-rested]")) place.innerHTML = outcomes[place.dataset.rested] ?? "…";
});

document.addEventListener("posted", ({ detail }) => {
  if (detail.again) openDialog(dialog.dataset.path).catch((error) => toast(error.message));
});

if ("watched" in document.body.dataset) {
  setInterval(() => document.hidden || dialog.open || redraw().catch(() => {}), WATCH_MS);
}
