// Sends a program to the Rust Playground. This is the only request that the page ever makes.

import { askToConfirm } from "#ui/dialogs";
import { tryLocalStorage } from "#ui/dom";

/** @typedef {{ exitDetail: string, stdout: string, stderr: string }} Execution */

/** The service stops a program after 10 seconds, but a request may first wait in a queue. */
const TIMEOUT_MS = 40_000;
const CONSENT_KEY = "tiltyard playground";

/** The address that the learner has agreed to. It lasts for this visit even if storage is blocked. */
let agreedAddress = tryLocalStorage(() => localStorage.getItem(CONSENT_KEY));

/** The service gave no result. This says nothing about the learner's code. */
export class ServiceError extends Error {}

/** @param {string} address */
export const hasConsent = (address) => agreedAddress === address;

export function withdrawConsent() {
  agreedAddress = null;
  tryLocalStorage(() => localStorage.removeItem(CONSENT_KEY));
}

/**
 * Compiles and runs `code`. Returns `undefined` if the learner does not agree to send it.
 * @param {string} address
 * @param {string} code
 * @param {() => void} onSend
 * @returns {Promise<Execution | undefined>}
 */
export async function execute(address, code, onSend) {
  const { host } = new URL(address);
  if (!hasConsent(address)) {
    const question =
      `A browser cannot compile Rust. So each check sends the code in the editor to ${host}, ` +
      "which compiles and runs it. That server also sees your IP address. Nothing else about you is " +
      "sent. Do not put private details in your code.";
    if (!(await askToConfirm(question, "Agree and send", `Send your code to ${host}?`))) return;
    agreedAddress = address;
    tryLocalStorage(() => localStorage.setItem(CONSENT_KEY, address));
  }
  onSend();

  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const settings = { channel: "stable", mode: "debug", edition: "2024", crateType: "bin" };
  const response = await fetch(address, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...settings, tests: false, code }),
    credentials: "omit",
    referrerPolicy: "no-referrer",
    redirect: "error",
    signal: timeout,
  }).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (typeof body?.stdout === "string" && typeof body.stderr === "string") return body;

  if (timeout.aborted) throw new ServiceError(`${host} did not answer in time. Try again later.`);
  throw new ServiceError(explainFailure(host, response, String(body?.error ?? "")));
}

/**
 * @param {string} host
 * @param {Response | undefined} response
 * @param {string} error
 */
function explainFailure(host, response, error) {
  if (!response && !navigator.onLine) return "You are offline. Check again when you are online.";
  // A browser hides a refusal that lacks the CORS header, as one from a proxy usually does.
  if (!response) {
    return `${host} cannot be reached. You may be offline, or it may be too busy. Try again in a minute.`;
  }
  if (response.status === 429) return `${host} has had too many requests. Try again in a minute.`;
  if (/timed out/i.test(error)) {
    return `${host} stopped the check at its time limit. Look for a loop that never ends. If there is none, the service is busy.`;
  }
  return `${host} could not run the check: ${error.slice(0, 200) || `status ${response.status}`}.`;
}
