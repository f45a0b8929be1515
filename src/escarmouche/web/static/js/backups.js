// Restoring from a file that the GM chooses.
import { confirmed, hideToast, toast } from "./overlays.js";
import { post } from "./requests.js";

const button = document.getElementById("choose");
const input = document.getElementById("chosen");
const progress = document.getElementById("progress");

async function restore(file) {
  if (!(await confirmed(input.dataset.question.replace("%s", () => file.name)))) return;
  hideToast();
  button.disabled = true;
  progress.textContent = progress.dataset.working;
  try {
    location.assign((await post(`/backups/restore?name=${encodeURIComponent(file.name)}`, file)).go);
  } catch (error) {
    toast(error.message);
    button.disabled = false;
    progress.textContent = "";
  }
}

button.addEventListener("click", () => input.click());
input.addEventListener("change", async () => {
  if (input.files.length) await restore(input.files[0]);
  input.value = ""; // Choosing the same file again would otherwise be no change.
});

// A reload must not say that there has been another restore.
history.replaceState(null, "", location.pathname);
