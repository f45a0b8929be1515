// Trades the token after the # for a cookie, then leaves no trace of it in the history.
import { post } from "./requests.js";

const status = document.getElementById("join-status");
const form = document.getElementById("pasted-link");

function askForLink(message) {
  status.textContent = message;
  form.hidden = false;
}

function join(link, withoutToken) {
  const given = Object.fromEntries(new URLSearchParams(link.trim().split("#")[1]));
  if (!given.token) return askForLink(withoutToken);
  post("/join", given).then(
    (reply) => location.replace(reply.go),
    (error) => askForLink(error.message),
  );
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  join(form.elements.link.value, form.dataset.noToken);
});
addEventListener("hashchange", () => join(location.hash, status.dataset.ask));
join(location.hash, status.dataset.ask);
