// A form as JSON. `a.b` nests, `a.0.b` and `a[]` make lists, and a blank value leaves its key out.
// A control with `data-json` has JSON for its value; a checkbox with no value is true or false.
// One with `data-blank` has that for its value when it is left blank.
// Those within a `data-needs` are left out while the control that it names is blank.

export function valuesOf(form, base = {}, submitter = null) {
  const values = structuredClone(base);
  const controls = [...form.elements].filter(
    (control) => control.name && !control.matches(":disabled") && (control.type !== "submit" || control === submitter),
  ).filter((control) => form.elements[control.closest("[data-needs]")?.dataset.needs]?.value.trim() !== "");
  const lists = new Set(controls.map(({ name }) => name).filter((name) => name.endsWith("[]")));
  for (const control of controls) {
    if (lists.delete(control.name)) put(values, control.name.slice(0, -2), []);
    const isFlag = control.type === "checkbox" && !control.hasAttribute("value");
    if (["checkbox", "radio"].includes(control.type) && !control.checked && !isFlag) continue;
    const text = control.value.trim() || (control.dataset.blank ?? "");
    const value = isFlag ? control.checked : text && "json" in control.dataset ? JSON.parse(text) : text;
    put(values, control.name, value === "" || value === null ? undefined : value);
  }
  return compact(values);
}

function put(values, path, value) {
  const keys = path.replace(/\[\]$/, "").split(".");
  const last = keys.pop();
  const holder = keys.reduce(
    (outer, key, index) => (outer[key] ??= /^\d+$/.test(keys[index + 1] ?? last) ? [] : {}),
    values,
  );
  if (path.endsWith("[]")) holder[last].push(value);
  else holder[last] = value;
}

// Rows left blank vanish, and so do the gaps that removed rows leave in a list.
function compact(value) {
  if (value === null || typeof value !== "object") return value;
  const filled = (item) => item !== undefined && !(item?.constructor === Object && !Object.keys(item).length);
  if (Array.isArray(value)) return value.map(compact).filter(filled);
  const entries = Object.entries(value).map(([key, item]) => [key, compact(item)]);
  return Object.fromEntries(entries.filter(([, item]) => filled(item)));
}

// Marks the controls that the server found fault with. A fault's field is a path such as `weapons[2].damage`.
export function markFaults(form, faults = []) {
  const paths = faults.map(({ field }) => field.replace(/\[(\d+)\]/g, (_, number) => `.${number - 1}`));
  for (const control of form.elements) {
    const faulty = control.name && paths.some((path) => path === control.name || path.endsWith(`.${control.name}`));
    if (faulty) control.setAttribute("aria-invalid", "true");
    else control.removeAttribute("aria-invalid");
  }
}
