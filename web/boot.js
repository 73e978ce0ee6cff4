// Unpacks the page's scripts and its engine, and starts them. An import map lets the scripts run as
// ordinary modules, without a bundler. The map must exist before any module loads, so this file is
// a classic script.

/**
 * Decodes the Base64 text of an element, and decompresses it. This cannot use `fetch` on a data
 * URL, because the page's content security policy forbids that.
 * @param {string} id
 */
function unpack(id) {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Returns a URL for `script`. The browser's developer tools list it under `name`.
 * @param {string} name
 * @param {string} script
 */
function scriptUrl(name, script) {
  const named = [script, `\n//# sourceURL=${name}.js`];
  return URL.createObjectURL(new Blob(named, { type: "text/javascript" }));
}

async function boot() {
  const module = unpack("module").arrayBuffer();
  /** @type {import("#protocol").Kit & { scripts: Record<string, string> }} */
  const { scripts, worker, ...texts } = await unpack("texts").json();
  const imports = Object.entries(scripts).map(([name, js]) => [`#${name}`, scriptUrl(name, js)]);
  const textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
  const map = Object.assign(document.createElement("script"), { type: "importmap", textContent });
  document.head.append(map);
  const { start } = await import("#main");
  await start({ ...texts, worker: scriptUrl("worker", worker), module: await module });
}

boot().catch((error) => {
  const message = `Tiltyard cannot start. The file may be damaged, or this browser too old: ${error}`;
  document.querySelector("main")?.replaceChildren(message);
});
