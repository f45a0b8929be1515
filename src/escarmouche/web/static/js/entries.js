// Finding an ability by its name, and giving it to the sheet whose form is open.
import { toast } from "./overlays.js";
import { get } from "./requests.js";

const TYPING_PAUSE = 120;
let timer;
let asking;

const resultsOf = (box) => box.nextElementSibling;

async function search(box) {
  clearTimeout(timer);
  asking?.abort();
  asking = new AbortController();
  try {
    const address = `${box.dataset.search}&text=${encodeURIComponent(box.value)}`;
    resultsOf(box).innerHTML = await get(address, asking.signal);
    resultsOf(box).scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (error.name !== "AbortError") toast(error.message);
  }
}

function take(button) {
  const finder = button.closest(".finder");
  const box = finder.querySelector("[data-search]");
  const row = button.nextElementSibling.content.firstElementChild.cloneNode(true);
  const had = [...box.form.querySelectorAll(".held")].find(({ dataset }) => dataset.key === row.dataset.key);
  if (had) had.replaceWith(row);
  else finder.before(row);
  box.value = "";
  resultsOf(box).replaceChildren();
  (row.querySelector("input:not([type=hidden], [name$='.active'])") ?? box).focus();
  row.querySelector("input").dispatchEvent(new Event("input", { bubbles: true }));
}

// A preview of the sheet says what its school gives, and what each ability does with the value typed.
export function showEntries(form, { granted, said = {} }) {
  for (const list of form.querySelectorAll("[data-granted]")) list.innerHTML = granted;
  for (const text of form.querySelectorAll(".held [data-said]")) {
    if (Object.hasOwn(said, text.dataset.said)) text.textContent = said[text.dataset.said];
  }
}

// What is typed in the box is no change to the form.
document.addEventListener(
  "input",
  (event) => {
    if (!event.target.matches("[data-search]")) return;
    event.stopPropagation();
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE, event.target);
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-take]");
  if (button) take(button);
  else if (target.matches("[data-search]")) search(target);
  else if (!target.closest(".finder")) for (const found of document.querySelectorAll(".found")) found.replaceChildren();
});

// Enter takes the first match.
document.addEventListener("keydown", async (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !box.matches("[data-search]")) return;
  event.preventDefault();
  await search(box);
  if (box.value.trim()) resultsOf(box).querySelector(".pick")?.click();
});
