// Tells the GM what is wrong with Discord. A table that has no bot asks only once.
import { get } from "./requests.js";

const EVERY_MS = 5000;
const note = document.getElementById("discord-trouble");

async function look() {
  // If the table itself is out of reach, the page says so already.
  const { troubles, in_use: inUse } = await get("/discord/trouble").catch(() => ({ troubles: [], in_use: true }));
  const text = troubles.join(" ");
  if (note.firstElementChild.textContent !== text) note.firstElementChild.textContent = text;
  note.hidden = !text;
  if (inUse) setTimeout(look, EVERY_MS);
}

look();
