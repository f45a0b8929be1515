// Choosing targets: which form the keys and the map speak to, and one target or several.
const FORMS = "#screen [data-question] form[data-command]";
const TARGETS = 'input[name="target"], input[name="target[]"]';
let lastUsed = null;

// The form last unfolded or used, or else the question's main one.
export function formInHand(selector = FORMS) {
  const forms = [...document.querySelectorAll(selector)].filter((form) => !form.closest("details:not([open])"));
  const used = forms.find((form) => form.getAttribute("id") === lastUsed);
  return used ?? forms.find((form) => form.querySelector('[data-key="Enter"]'));
}

const idsIn = (form) => [
  ...[...form.querySelectorAll(TARGETS)].filter(({ checked }) => checked).map(({ value }) => JSON.parse(value)),
  ...[...form.querySelectorAll('select[name="target"]')].map((list) => idOf(list, list.value)),
];
const idOf = (list, value) => ("json" in list.dataset ? JSON.parse(value) : value);

export function aimAt(who) {
  const form = formInHand(`${FORMS}:has([name^="target"])`);
  const list = form?.querySelector('select[name="target"]');
  const option = [...(list?.options ?? [])].find(({ value }) => idOf(list, value) === who);
  if (option) {
    option.selected = true;
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const chip = [...(form?.querySelectorAll(TARGETS) ?? [])].find(({ value }) => JSON.parse(value) === who);
  chip?.closest(".rare")?.setAttribute("open", ""); // An ally must not become the target out of sight.
  chip?.click();
}

export const targetChips = (form) => [...form.querySelectorAll(TARGETS)].filter((chip) => !chip.closest(".rare"));

function showAim() {
  const form = formInHand();
  const aimed = form ? idsIn(form) : [];
  for (const token of document.querySelectorAll("[data-token]")) {
    token.classList.toggle("aimed", aimed.includes(token.dataset.token));
  }
  for (const other of document.querySelectorAll(FORMS)) {
    other.classList.toggle("aside", other !== form && other.closest("section").contains(form ?? null));
  }
}

function use(form) {
  if (form?.matches(FORMS)) lastUsed = form.getAttribute("id");
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.open) use(target.querySelector(":scope > form"));
    showAim();
  },
  { capture: true },
);

document.addEventListener("focusin", ({ target }) => {
  use(target.form);
  showAim();
});

// A target takes the place of the last one, unless several were asked for, or Shift is held.
document.addEventListener("click", ({ target, shiftKey }) => {
  if (target.name !== "target[]") return;
  const several = target.form.querySelector("[data-several]");
  if (shiftKey && several) several.checked = true;
  if (several?.checked) return;
  for (const chip of target.form.querySelectorAll(TARGETS)) chip.checked = chip === target;
});

// Until a target is picked by hand, it is that of the first filled field with a `data-suggests`.
const picked = new WeakSet();
document.addEventListener("reset", ({ target }) => picked.delete(target));

document.addEventListener(
  "input",
  ({ target }) => {
    const { form } = target;
    if (!form) return;
    use(form);
    if ("several" in target.dataset && !target.checked) {
      for (const chip of targetChips(form)
        .filter(({ checked }) => checked)
        .slice(1))
        chip.checked = false;
    }
    if (target.name === "target") picked.add(form);
    const suggesting = [...form.querySelectorAll("[data-suggests]")];
    if (suggesting.includes(target) && !picked.has(form)) {
      form.elements.target.value = (suggesting.find(({ value }) => value.trim()) ?? suggesting[0]).dataset.suggests;
    }
    showAim();
  },
  { capture: true },
);

document.addEventListener("drawn", showAim);
showAim();
