// Unpacks the page's scripts and its engine, and starts them. An import map lets the scripts stay
// the modules that they are, with no bundler. It has to come first, so this is no module.

/** @param {string} id */
function unpack(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {string} name
 * @param {string} script
 */
function addressOf(name, script) {
  const named = [script, `\n//# sourceURL=${name}.js`];
  return URL.createObjectURL(new Blob(named, { type: "text/javascript" }));
}

async function boot() {
  const module = unpack("module").arrayBuffer();
  /** @type {{ scripts: Record<string, string>, worker: string, sources: string }} */
  const { scripts, worker, sources } = await unpack("texts").json();
  const imports = Object.entries(scripts).map(([name, it]) => [`#${name}`, addressOf(name, it)]);
  const textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
  const map = Object.assign(document.createElement("script"), { type: "importmap", textContent });
  document.head.append(map);
  const { start } = await import("#main");
  await start({ worker: addressOf("worker", worker), module: await module, sources });
}

boot().catch((error) => {
  const message = `Tiltyard cannot start. The file may be damaged, or this browser too old: ${error}`;
  document.querySelector("main")?.replaceChildren(message);
});
