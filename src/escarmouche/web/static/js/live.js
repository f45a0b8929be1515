// Staying in step with the table: a stream where one gets through, and polling where it does not.
import { address, get } from "./requests.js";
import { base, show } from "./screen.js";

const FIRST_EVENT_MS = 3000;
const SILENCE_MS = 25000; // The server sends a beat every 10 s.
const RETRY_MS = 1000;
const POLL_MS = 2000;

const offline = document.getElementById("offline");
let stream, timer;

function after(delay, act) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

function stop() {
  stream?.close();
  clearTimeout(timer);
}

function listen() {
  stop();
  // A browser allows few connections to one host, so a page that is out of sight gives its own up.
  if (document.hidden) return;
  stream = new EventSource(address(`${base}/events`));
  const heard = () => {
    offline.hidden = true;
    document.body.dataset.link = "stream";
    after(SILENCE_MS, () => poll(listen));
  };
  stream.onmessage = ({ data }) => (heard(), show(JSON.parse(data)));
  stream.addEventListener("beat", heard);
  stream.addEventListener("gone", () => location.reload());
  stream.onerror = () => (stop(), after(RETRY_MS, () => poll(listen)));
  after(FIRST_EVENT_MS, () => poll()); // Something on the way is holding the stream back.
}

async function poll(next = () => after(POLL_MS, poll)) {
  stop();
  if (document.hidden) return;
  let reply;
  try {
    reply = await get(`${base}/screen`, AbortSignal.timeout(10000));
  } catch (error) {
    if (!error.offline && [401, 403, 404].includes(error.status)) return location.reload();
    offline.hidden = false;
    return after(RETRY_MS, () => poll(listen));
  }
  show(reply);
  offline.hidden = true;
  document.body.dataset.link = "polling";
  next();
}

export function stayInStep() {
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  listen();
}
