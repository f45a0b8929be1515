// Follows the bot as it connects, is invited and is tied, all of which happens in another window.
import { get } from "./requests.js";

const EVERY_MS = 2000;
const state = document.getElementById("discord-state");
let shown = null;

async function look() {
  const { html } = await get("/discord/state").catch(() => ({ html: shown }));
  if (html !== shown) state.innerHTML = html;
  shown = html;
  setTimeout(look, EVERY_MS);
}

look();
