// Calls to the server. Each fails with a message that a reader can be shown.

import { recall, remember } from "./session.js";

const PATIENCE_MS = 120_000;

/** The server said no, and would say so again. */
export class Refusal extends Error {}
export class TokenNeeded extends Error {}

/** Tells of `unauthorized` and `signed-in`, and of the pulse: `beat`, `silence` and `recovered`. */
export const server = new EventTarget();
export const tell = (type, detail) => server.dispatchEvent(new CustomEvent(type, { detail }));

let token = recall("token");
let underWay = new AbortController();

export const hasToken = () => Boolean(token);

export async function signIn(candidate) {
  await get("page/pulse", {}, { token: candidate });
  remember("token", (token = candidate));
  tell("signed-in");
}

/** Ends every call that is waiting, once the server is known to hang. */
export function giveUp() {
  underWay.abort();
  underWay = new AbortController();
}

/** A list gives its parameter once for each item. Empty values are left out. */
export function queryOf(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value].flat().map((each) => [name, each]),
  );
  const query = String(new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")));
  return query && `?${query}`;
}

export const get = (path, parameters, options) => call(path, parameters, options);

export const post = (path, body, parameters, options) =>
  call(path, parameters, { ...options, body });

export async function download(path, parameters, body) {
  const read = async (response) => [
    await response.blob(),
    response.headers.get("Content-Disposition"),
  ];
  const [file, disposition] = await call(path, parameters, { body, read });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), {
    href,
    download: disposition.match(/"(.*)"/)[1],
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

async function call(path, parameters = {}, options = {}) {
  const { body, signal, patience = PATIENCE_MS, read = (response) => response.json() } = options;
  const limit = AbortSignal.any([underWay.signal, AbortSignal.timeout(patience)]);
  let response;
  try {
    response = await fetch(`v1/${path}${queryOf(parameters)}`, {
      method: body ? "POST" : "GET",
      headers: authorization(options.token ?? token),
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, limit]) : limit,
      cache: "no-store",
    });
    if (response.ok) return await read(response);
  } catch {
    throw new Error(limit.aborted ? "The server isn’t answering." : "The server can’t be reached.");
  }
  throw await errorIn(response);
}

// A header holds only bytes, so any other character goes as its UTF-8.
function authorization(secret) {
  const bytes = Array.from(new TextEncoder().encode(secret ?? ""), (byte) =>
    String.fromCharCode(byte),
  );
  return secret ? { Authorization: `Bearer ${bytes.join("")}` } : {};
}

async function errorIn(response) {
  if (response.status === 401) {
    tell("unauthorized");
    return new TokenNeeded("You were signed out.");
  }
  const { detail } = await response.json().catch(() => ({}));
  const isOurs = typeof detail === "string";
  if (response.status === 413 && !isOurs) return new Refusal("That is too large for the server.");
  if (!isOurs) return new Error("The server had a problem.");
  return new (response.status < 500 ? Refusal : Error)(asSentence(detail));
}

/** A file's or a host's name keeps its case. */
export const asSentence = (words) =>
  words
    .replace(/^[a-z](?=[a-z']*[ ,])/, (first) => first.toUpperCase())
    .replace(/(?<![.!?])$/, ".");
