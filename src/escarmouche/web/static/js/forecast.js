// What a form would roll, and the odds beside each choice. They follow the form, and never hold a command up.
import { commandOf } from "./orders.js";
import { post } from "./requests.js";
import { base } from "./screen.js";
import { settled } from "./settling.js";

const SETTLE_MS = 60;
let timer, pending;

// Each choice, with the command that the form would send if it were picked.
function variants(form, command) {
  const hinted = [...form.querySelectorAll(".chip:has([data-hint]) > input")];
  return hinted
    .filter((input) => !input.closest(".barred, details:not([open])"))
    .map((input) => ({
      hint: input.parentElement.querySelector("[data-hint]"),
      command: { ...command, [input.name]: input.type === "radio" ? JSON.parse(input.value) : true },
    }));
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
  if (!choices.length) return;
  const { odds: found, pools } = await ask(choices.map(({ command }) => command));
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
