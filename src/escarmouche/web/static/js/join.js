// Trades the token after the # for a cookie, then leaves no trace of it in the history.
import { post } from "./requests.js";

const join = () =>
  post("/join", Object.fromEntries(new URLSearchParams(location.hash.slice(1)))).then(
    (reply) => location.replace(reply.go),
    (error) => (document.getElementById("join-status").textContent = error.message),
  );
addEventListener("hashchange", join);
join();
