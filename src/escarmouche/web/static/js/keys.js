// A key clicks whatever on the screen has it for its `data-key`.
document.addEventListener("keydown", (event) => {
  const { target } = event;
  // A dialog that has just closed may still hold the focus.
  const typing = target.matches("input:not([type=radio], [type=checkbox]), textarea, select") && !target.closest("dialog");
  if (typing || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  // By position, so that the digits need no Shift on a French keyboard.
  const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  const key = digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if ((event.ctrlKey || event.metaKey) && !["z", "y"].includes(key)) return;
  if (key === "Enter" && target.matches(":is(button, a, summary):focus-visible, form[data-command] input")) return;
  const control = document.querySelector(`#screen [data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  control.click();
});

// After a click with the mouse, Enter must mean the next attack, not that button again.
document.addEventListener("click", ({ target, detail }) => {
  if (detail) target.closest("#screen button:not(.why)")?.blur();
});
