/** Defined by the script that wasm-bindgen generates, which the build puts before `worker.js`. */
declare const wasm_bindgen: (options: { module_or_path: BufferSource }) => Promise<unknown>;
