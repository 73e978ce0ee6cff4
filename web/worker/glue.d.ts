/** The script that wasm-bindgen writes, which stands before `worker.js` in the page. */
declare const wasm_bindgen: (options: { module_or_path: BufferSource }) => Promise<unknown>;
