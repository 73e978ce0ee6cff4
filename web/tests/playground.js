// A stand-in for the Rust Playground. It has the same protocol, and runs this machine's rustc.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { tempFolder } from "./support.js";

const FOLDER = tempFolder();
const TIME_LIMIT_MS = 3000;
const CORS = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "content-type" };

function run(program, args, options) {
  return new Promise((resolve) => {
    execFile(program, args, options, (error, stdout, stderr) => resolve({ error, stdout, stderr }));
  });
}

/** Returns the status and the body of the answer to `POST /execute`. */
async function execute({ channel, mode, edition, crateType, tests, code }) {
  if (`${channel} ${mode} ${crateType} ${tests}` !== "stable debug bin false") {
    return [400, { error: "Unable to deserialize request" }];
  }
  const cwd = mkdtempSync(join(FOLDER, "request-"));
  mkdirSync(join(cwd, "src"));
  writeFileSync(join(cwd, "src/main.rs"), code);
  const build = await run("rustc", [`--edition=${edition}`, "src/main.rs", "-o", "playground"], {
    cwd,
  });
  const log = `   Compiling playground v0.0.1 (/playground)\n${build.stderr}`;
  if (build.error) {
    const stderr = `${log}error: could not compile \`playground\` (bin "playground")\n`;
    return [200, { success: false, exitDetail: "Exited with status 101", stdout: "", stderr }];
  }
  const { error, stdout, stderr } = await run("./playground", [], { cwd, timeout: TIME_LIMIT_MS });
  if (error?.killed) return [500, { error: "The operation timed out: deadline has elapsed" }];
  const exitDetail = `Exited with ${error?.signal ?? `status ${error?.code ?? 0}`}`;
  const started = `${log}    Finished \`dev\` profile\n     Running \`target/debug/playground\`\n`;
  return [200, { success: !error, exitDetail, stdout, stderr: started + stderr }];
}

/** Starts the stand-in on localhost. Set `answer` to replace `execute`. `requests` lists all requests. */
export async function startPlayground() {
  const playground = { requests: [], answer: undefined };
  const server = createServer(async (request, response) => {
    playground.requests.push(request);
    if (request.method === "OPTIONS") return response.writeHead(204, CORS).end();
    const answer = request.url === "/execute" ? (playground.answer ?? execute) : () => [404, {}];
    const [status, body] = await answer(await json(request));
    response.writeHead(status, { ...CORS, "Content-Type": "application/json" });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  return Object.assign(playground, { host, url: `http://${host}`, close });
}
