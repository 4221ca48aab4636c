// Calls to the server. The token, if one is needed, lasts as long as the tab.

export class TokenNeeded extends Error {}

export const setToken = (token) => sessionStorage.setItem("token", token);

async function call(path, options = {}) {
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`v1/${path}`, { ...options, headers });
  if (response.status === 401) throw new TokenNeeded("The token is missing or wrong.");
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({}));
    throw new Error(typeof detail === "string" ? detail : `The server answered ${response.status}.`);
  }
  return response;
}

export async function post(path, message) {
  const headers = { "Content-Type": "application/json" };
  return (await call(path, { method: "POST", headers, body: JSON.stringify(message) })).json();
}

export async function textOf(file, kind) {
  const path = `files?${new URLSearchParams({ name: file.name, ...(kind && { kind }) })}`;
  const documents = await (await call(path, { method: "POST", body: file })).json();
  if (documents.length !== 1) {
    throw new Error(`${file.name} has ${documents.length} documents, and this page takes one.`);
  }
  return documents[0].text;
}

// EventSource can't send a token, so the stream is read by hand.
export async function* events(lastId, onOpen) {
  const response = await call("stream?last=60", { headers: lastId ? { "Last-Event-ID": lastId } : {} });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  onOpen();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (pending + chunk.value).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) {
      const [, id, type, data] = block.match(/^id: (\d+)\nevent: (\w+)\ndata: (.*)$/s) ?? [];
      if (id) yield { id, type, message: JSON.parse(data) };
    }
  }
}
