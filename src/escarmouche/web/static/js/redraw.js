// Brings a page's `data-live` parts up to date, in place.
import { get } from "./requests.js";

let redraws = 0;

// It resolves to the page as the server has it.
export async function redraw(address = location.href) {
  const turn = ++redraws;
  const fresh = new DOMParser().parseFromString(await get(address), "text/html");
  if (turn !== redraws) return fresh;
  history.replaceState(null, "", address);
  document.title = fresh.title;
  Object.assign(document.body.dataset, fresh.body.dataset);
  const callbacks = { beforeAttributeUpdated: (name) => name !== "open" };
  for (const part of document.querySelectorAll("[data-live]")) {
    Idiomorph.morph(part, fresh.getElementById(part.id), { callbacks });
  }
  return fresh;
}
