// Talking to the server. A failure is thrown as an Error with the server's `status`, `code` and `faults`.

export function address(path) {
  const url = new URL(path, location.href);
  if (document.body.dataset.seat) url.searchParams.set("seat", document.body.dataset.seat);
  return url;
}

async function request(path, options) {
  let response, isJson, reply;
  try {
    response = await fetch(address(path), options);
    isJson = response.headers.get("content-type")?.includes("json");
    reply = isJson ? await response.json() : await response.text();
  } catch (error) {
    // Older browsers give a timeout that name too.
    if (error.name === "AbortError" && options.signal?.reason?.name !== "TimeoutError") throw error;
    throw Object.assign(new Error(document.getElementById("toast").dataset.offline), { offline: true });
  }
  if (response.ok) return reply;
  const failure = isJson ? reply : { message: document.getElementById("toast").dataset.offline, offline: true };
  throw Object.assign(new Error(), failure, { status: response.status });
}

export const get = (path, signal) => request(path, { signal });

export function post(path, body = {}, signal = undefined) {
  const isFile = body instanceof Blob;
  const headers = { "content-type": isFile ? "application/octet-stream" : "application/json" };
  return request(path, { method: "POST", headers, body: isFile ? body : JSON.stringify(body), signal });
}
