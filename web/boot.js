// Unpacks the page's scripts and its engine, and starts them. An import map lets the scripts stay
// the modules that they are, with no bundler. It has to come first, so this is no module.

const Z85 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

/**
 * Each five characters are the digits of four bytes.
 * @param {string} text
 */
function decode(text) {
  const digits = Uint8Array.from({ length: 128 }, (_, it) => Z85.indexOf(String.fromCharCode(it)));
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let at = 0; at < text.length; at += 5) {
    let word = 0;
    for (let place = at; place < at + 5; place++) {
      word = word * 85 + (digits[text.charCodeAt(place)] ?? 0);
    }
    words.setUint32((at / 5) * 4, word);
  }
  return words.buffer;
}

/** @param {string} id */
function unpack(id) {
  const [length, text = ""] = (document.getElementById(id)?.textContent ?? "").trim().split(" ");
  const bytes = decode(text).slice(0, Number(length));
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
