// A key clicks whatever on the screen has it for its `data-key`.
import { formInHand, targetChips } from "./aiming.js";

let clickedList = null;

// Whether the key is the focused control's own.
function isTyped({ target, ctrlKey, metaKey }, key) {
  // A dialog that has just closed may still hold the focus.
  if (target.closest("dialog")) return false;
  if (target.matches("select")) {
    const seeksOption = [...target.options].some(({ text }) => text.toLowerCase().startsWith(key));
    return target !== clickedList && !ctrlKey && !metaKey && seeksOption;
  }
  if (target.matches("[data-dice]") && ["z", "y"].includes(key)) return (ctrlKey || metaKey) && target.value !== "";
  return target.matches("input:not([type=radio], [type=checkbox]), textarea");
}

const choicesIn = (row) => [...row.querySelectorAll("button[data-command]")];

function controlFor(key, digit, target) {
  const row = target.closest("[data-key-row]");
  if (row && digit) return choicesIn(row)[digit - 1];
  const form = formInHand();
  if (form?.closest(".unfolds")) {
    if (key === "Enter") return form.querySelector("button:not([type=button])");
    if (digit) return targetChips(form)[digit - 1];
  }
  return document.querySelector(`#screen [data-key="${CSS.escape(key)}"]`);
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  // By position, so that the digits need no Shift on a French keyboard.
  const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  let key = digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (isTyped(event, key)) return;
  if (event.ctrlKey || event.metaKey) {
    if (!["z", "y"].includes(key)) return;
    if (event.shiftKey) key = "y";
  }
  if (key === "Escape" && target.closest("[data-key-row]")) return target.blur();
  if (key === "Enter" && target.matches(":is(button, a, summary):focus-visible, form[data-command] input")) return;
  if (key === "Enter" && target.matches("select") && !target.closest("[data-question]")) return;
  const control = controlFor(key, digit, target);
  if (!control) return;
  event.preventDefault();
  // A row of buttons takes the focus, and the next digit picks one of them.
  if (control.matches("[data-key-row]")) return (control.querySelector(".held") ?? choicesIn(control)[0]).focus();
  if (control.matches("input")) control.focus();
  control.click();
});

// A list that was opened with the mouse keeps the focus, but has no use for keys.
document.addEventListener("pointerdown", ({ target }) => (clickedList = target.closest("label, select")?.control ?? target.closest("select")));
document.addEventListener("focusout", ({ target }) => target === clickedList && (clickedList = null));

// After a click with the mouse, or a choice in a row, Enter must mean the main form, not that button again.
document.addEventListener("click", ({ target, detail }) => {
  if (detail) target.closest("#screen :is(button:not(.why), summary)")?.blur();
  if (target.closest("[data-key-row] [data-command]")) document.activeElement.blur();
});
