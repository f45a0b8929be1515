// The simulator's page. A simulation runs for as long as its stream is open, so leaving the page stops it.
import { keepResult, keptResult } from "./kept-simulation.js";
import { toast } from "./overlays.js";
import { get } from "./requests.js";

const byId = (id) => document.getElementById(id);
const [run, outcome, compare] = [byId("run"), byId("outcome"), byId("compare")];
const bar = run.querySelector("progress");
let latest = keptResult(run.dataset.stamp);
const stream = latest ? null : new EventSource(run.dataset.stream);

function finish(state) {
  stream?.close(); // Or the browser would connect again, and start it over.
  if (!bar.hasAttribute("value")) bar.value = 0;
  const hadFocus = document.activeElement === byId("stop");
  run.dataset.state = state;
  byId("state").textContent = run.dataset[state];
  outcome.ariaBusy = null;
  if (hadFocus) byId("again").focus();
}

function draw(frame) {
  const { html, done, total, count, error } = frame;
  if (error) {
    Object.assign(byId("failure"), { textContent: error, hidden: false });
    return finish("stopped");
  }
  latest = frame;
  Idiomorph.morph(outcome, html, { morphStyle: "innerHTML" }); // A link must stay put under a click.
  byId("count").textContent = count;
  if (total) bar.value = done / total;
  if (done === total) finish("done");
}

if (stream) {
  stream.onmessage = ({ data }) => draw(JSON.parse(data));
  stream.onerror = () => finish("stopped");
} else {
  draw(latest);
  if (latest.done !== latest.total) finish("stopped");
}
byId("stop").addEventListener("click", () => finish("stopped"));
addEventListener("pagehide", () => {
  stream?.close();
  if (latest) keepResult(run.dataset.stamp, latest);
});

let pending;
compare?.addEventListener("change", async ({ target }) => {
  if (target.tagName === "SELECT") {
    pending?.abort();
    const { signal } = (pending = new AbortController());
    const query = new URLSearchParams({ subject: compare.elements.subject.value, key: compare.elements.key.value });
    try {
      byId("choices").innerHTML = await get(`${compare.dataset.choices}?${query}`, signal);
      compare.elements[target.name].focus();
    } catch (error) {
      if (!signal.aborted) toast(error.message);
    }
  }
  compare.querySelector("button").disabled = !compare.querySelector("input:checked");
});
