// The connection to the Rust engine, which runs in a worker and answers messages in order.

/** @import { FromWorker, Kit, Order, Queries, Report, Result, Start } from "#protocol" */

/** The engine panicked or was terminated, and will not respond again. */
export class EngineFailure extends Error {}
/** The page terminated the engine on purpose. */
export class EngineTerminated extends EngineFailure {}
/** A request could not be carried out. The engine is still usable. */
export class RequestError extends Error {}

export class Engine {
  #worker;
  /** @type {{ resolve(answer: string): void, reject(failure: EngineFailure): void }[]} */
  #pending = [];
  /** @type {EngineFailure | undefined} */
  #failure;

  /** @param {Kit} kit */
  constructor({ worker, module, sources }) {
    this.#worker = new Worker(worker);
    /** @param {MessageEvent<FromWorker>} message */
    this.#worker.onmessage = ({ data }) => {
      if (typeof data === "string") this.#pending.shift()?.resolve(data);
      else this.#fail(new EngineFailure(data.failure));
    };
    this.#worker.onerror = ({ message }) =>
      this.#fail(new EngineFailure(message ?? "it did not start"));
    this.#worker.postMessage(/** @satisfies {Start} */ ({ module, sources }));
  }

  /**
   * @param {Order} order
   * @returns {Promise<Report>}
   */
  order(order) {
    return this.#send({ order });
  }

  /**
   * @template {keyof Queries} K
   * @param {K} name
   * @param {Queries[K][0]} details
   * @returns {Promise<Queries[K][1]>}
   */
  query(name, details) {
    return this.#send({ query: { for: name, ...details } });
  }

  /** Terminates the worker, even if it is busy. */
  terminate() {
    this.#fail(new EngineTerminated());
  }

  /**
   * @template T
   * @param {object} message
   */
  async #send(message) {
    // Rust rejects a string that contains an unpaired surrogate.
    const json = JSON.stringify(message, (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    if (this.#failure) throw this.#failure;
    this.#worker.postMessage(json);
    /** @type {string} */
    const response = await new Promise((resolve, reject) =>
      this.#pending.push({ resolve, reject }),
    );
    /** @type {Result<T>} */
    const answer = JSON.parse(response);
    if ("Err" in answer) throw new RequestError(answer.Err);
    return answer.Ok;
  }

  /** @param {EngineFailure} failure */
  #fail(failure) {
    this.#failure ??= failure;
    this.#worker.terminate();
    for (const { reject } of this.#pending.splice(0)) reject(this.#failure);
  }
}
