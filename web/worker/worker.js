// The worker that runs the engine. It is a classic script, because a page that is opened from disk
// cannot start a module worker.

/** @type {import("#protocol").FromWorker | undefined} */
let failure;

/** @param {unknown} cause */
function fail(cause) {
  // Keep the first cause. A panic's message says more than the WebAssembly trap that follows it.
  failure ??= { failure: String(cause) };
  postMessage(failure);
}

/** @param {MessageEvent<import("#protocol").Start>} start */
onmessage = ({ data: { module, sources } }) => {
  /** Messages that arrive while the engine starts. @type {MessageEvent<string>[]} */
  const early = [];
  onmessage = (message) => early.push(message);
  const host = {
    milliseconds: () => performance.now(),
    random: () => crypto.getRandomValues(new Uint32Array(1))[0],
    date: () => new Date().toISOString(),
    sources: () => sources,
    fail,
    /** @param {{ answer(message: string): string }} server */
    serve(server) {
      /** @param {MessageEvent<string>} message */
      const answer = ({ data }) => {
        try {
          postMessage(failure ?? server.answer(data));
        } catch (error) {
          fail(error);
        }
      };
      onmessage = answer;
      // The engine cannot be called until it has returned from its `main` function.
      queueMicrotask(() => early.splice(0).forEach(answer));
    },
  };
  // `web/engine/src/worker.rs` looks the host up by this name.
  Object.assign(self, { host });
  wasm_bindgen({ module_or_path: module }).catch(fail);
};
