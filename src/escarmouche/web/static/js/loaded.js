// Every page holds a warning that its scripts did not load. This script runs first, and takes it away if they all did.
const warning = document.getElementById("unloaded");
let failed = false;

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLScriptElement) failed = true;
  },
  { capture: true },
);

document.addEventListener("DOMContentLoaded", () => (failed ? warning.classList.add("certain") : warning.remove()));

warning.querySelector("a").addEventListener("click", (event) => {
  event.preventDefault(); // The bare link would drop a player's token, which is after the #.
  location.reload();
});
