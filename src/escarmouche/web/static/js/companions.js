// The fighters ticked to be given the same order. They stay ticked all through the turn, until an order is given to them.
let kept = { form: null, ids: [] };

const boxesIn = (scope) => [...(scope?.querySelectorAll("[data-companion]") ?? [])];

export const companionsIn = (scope) => boxesIn(scope).filter(({ checked }) => checked);

export function untickCompanions() {
  kept = { form: null, ids: [] };
  showTicks();
}

function showTicks() {
  const form = document.querySelector("form.companions");
  const ids = form?.getAttribute("id") === kept.form ? kept.ids : [];
  for (const box of boxesIn(form)) box.checked = ids.includes(box.dataset.companion);
  const all = form?.querySelector("[data-all]");
  if (all) all.checked = boxesIn(form).every((box) => box.checked || "apart" in box.dataset);
  const companions = companionsIn(form).map(({ dataset }) => dataset.companion);
  for (const { dataset } of form?.closest("[data-question]").querySelectorAll("[data-post][data-shared]") ?? []) {
    const values = { ...JSON.parse(dataset.values), companions: companions.length ? companions : undefined };
    dataset.values = JSON.stringify(values);
  }
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form?.matches(".companions")) return;
  if ("all" in target.dataset)
    for (const box of boxesIn(form)) box.checked = target.checked && !("apart" in box.dataset);
  kept = { form: form.getAttribute("id"), ids: companionsIn(form).map(({ dataset }) => dataset.companion) };
  showTicks();
});

document.addEventListener("drawn", showTicks);
document.addEventListener("posted", ({ target }) => "shared" in target.dataset && untickCompanions(), {
  capture: true,
});
