// Asks for the token whenever the server does. The view waits behind the form, with its text.

import { TokenNeeded, hasToken, server, signIn } from "./api.js";
import { byId } from "./dom.js";
import { endSession } from "./session.js";

export function offerSignIn() {
  const [form, field, problem, signOut] = ["sign-in", "token", "token-problem", "sign-out"].map(
    byId,
  );

  function ask(isAsked) {
    const isNews = form.hidden === isAsked;
    form.hidden = !isAsked;
    byId("view").hidden = isAsked;
    signOut.hidden = isAsked || !hasToken();
    if (isAsked && isNews) field.focus();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    problem.textContent = "";
    try {
      await signIn(field.value.trim());
      form.reset();
    } catch (error) {
      problem.textContent =
        error instanceof TokenNeeded ? "Wrong token. Check it, and try again." : error.message;
      field.select();
    }
  });
  server.addEventListener("unauthorized", () => ask(true));
  server.addEventListener("signed-in", () => ask(false));
  signOut.addEventListener("click", endSession);
  ask(false);
}
