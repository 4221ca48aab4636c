// Asks the server every little while what is new, and so learns when it is gone.
//
// A stream would look alive after the server hung, and six open tabs would use up the browser's
// connections to it.

import { TokenNeeded, get, giveUp, server, tell } from "./api.js";

const EVERY_MS = 2000;
const PATIENCE_MS = 10_000;

let timer;
let isAsking = false;
let wasSilent = false;

export async function takePulse() {
  if (isAsking) return;
  clearTimeout(timer);
  isAsking = true;
  const started = performance.now();
  try {
    tell("beat", await get("page/pulse", {}, { patience: PATIENCE_MS }));
    if (wasSilent) tell("recovered");
    wasSilent = false;
  } catch (error) {
    if (error instanceof TokenNeeded) return;
    if (performance.now() - started > PATIENCE_MS / 2) giveUp();
    wasSilent = true;
    tell("silence", error);
  } finally {
    isAsking = false;
  }
  if (!document.hidden) timer = setTimeout(takePulse, EVERY_MS);
}

export function startPulse() {
  server.addEventListener("signed-in", takePulse);
  document.addEventListener("visibilitychange", () => document.hidden || takePulse());
  takePulse();
}
