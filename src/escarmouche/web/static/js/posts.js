// The buttons that copy a post: `data-copy-post` is the address to ask, and `data-style` the format.
import { copyText, dialog, toast } from "./overlays.js";
import { post } from "./requests.js";

let busy = false;

async function showPost(button) {
  const reply = await post(button.dataset.copyPost, { style: button.dataset.style });
  document.getElementById("dialog-body").innerHTML = reply.dialog;
  delete dialog.dataset.path;
  if (!dialog.open) dialog.showModal();
  return reply.messages[0];
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy-post]");
  if (!button || busy) return;
  busy = true;
  try {
    // WebKit lends the clipboard only within the click, so it is asked for before the text has come.
    await copyText(showPost(button));
  } catch (error) {
    toast(error.message);
  }
  busy = false;
});
