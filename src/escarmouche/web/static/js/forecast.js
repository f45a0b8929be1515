// What a form would roll, and the odds beside each choice. They follow the form, and never hold a command up.
import { commandOf } from "./orders.js";
import { post } from "./requests.js";
import { base } from "./screen.js";
import { settled } from "./settling.js";

const SETTLE_MS = 60;
const LINES_AT_ONCE = 4;
let timer, pending;

// Each choice, with the command that the form would send if it were picked.
function variants(form, command) {
  const hinted = [...form.querySelectorAll(".chip:has([data-hint]) > input")];
  return hinted
    .filter((input) => !input.closest(".barred, details:not([open])"))
    .map((input) => ({
      hint: input.parentElement.querySelector("[data-hint]"),
      command: { ...command, ...picked(input, command) },
    }));
}

function picked({ form, name, type, value, dataset }, command) {
  if (!name.endsWith("[]")) return { [name]: type === "radio" ? JSON.parse(value) : true };
  const key = name.slice(0, -2);
  const rivals = [...form.elements].filter((box) => dataset.oneOf && box.dataset.oneOf === dataset.oneOf);
  const kept = command[key].filter((one) => !rivals.some((box) => JSON.parse(box.value) === one));
  return { [key]: [...new Set([...kept, JSON.parse(value)])] };
}

async function forecast(signal) {
  const ask = (commands) => post(`${base}/odds`, { commands }, signal);
  const choices = [...document.querySelectorAll("button[data-command]:not(.barred) > [data-hint]")].map((hint) => ({
    hint,
    command: commandOf(hint.parentElement),
    bare: true, // It has no form to show its roll.
  }));
  for (const form of document.querySelectorAll("form[data-preview]")) {
    if (form.closest("details:not([open])")) continue;
    const command = commandOf(form);
    const odds = form.querySelector("[data-odds]");
    odds.classList.add("stale");
    form.querySelector("[data-rolls]").innerHTML = (await post(`${base}/rolls`, { command }, signal)).html;
    const [found] = (await ask([command])).odds;
    odds.textContent = found?.long ?? "";
    odds.classList.remove("stale");
    choices.push(...variants(form, command));
  }
  if (choices.length) hint(choices, await ask(choices.map(({ command }) => command)));
  // A few lines at a time, so that the top of a long list does not wait for its end.
  const lines = [...document.querySelectorAll("[data-forecast]")].map((line) => ({
    hint: line.querySelector("[data-hint]"),
    command: line.parentElement.open ? commandOf(line.parentElement.querySelector("form")) : JSON.parse(line.dataset.forecast),
    bare: true,
  }));
  while (lines.length) {
    const some = lines.splice(0, LINES_AT_ONCE);
    hint(some, await ask(some.map(({ command }) => command)));
  }
}

function hint(choices, { odds: found, pools }) {
  settled(() =>
    choices.forEach(({ hint, bare }, index) => {
      hint.textContent = [bare && pools[index], found[index]?.short].filter(Boolean).join(" · ");
      hint.title = found[index]?.long ?? "";
    }),
  );
}

function soon() {
  clearTimeout(timer);
  pending?.abort();
  pending = new AbortController();
  // A forecast that fails is only missing: the command itself will say what is wrong.
  timer = setTimeout(() => forecast(pending.signal).catch(() => {}), SETTLE_MS);
}

for (const name of ["drawn", "filled", "toggle"]) document.addEventListener(name, soon, { capture: true });
document.addEventListener("input", ({ target }) => target.closest("form[data-preview]") && soon());
soon();
