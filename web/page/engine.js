// The engine in its worker. It answers each message in turn.

/** @import { FromWorker, Kit, Order, Queries, Report, Result, Start } from "#protocol" */

/** The engine has panicked or was ended, and answers no more. */
export class Failure extends Error {}
/** It was ended on purpose. */
export class Halt extends Failure {}
/** The engine has said no, and goes on. */
export class Refusal extends Error {}

export class Engine {
  #worker;
  /** @type {{ resolve(answer: string): void, reject(failure: Failure): void }[]} */
  #waiting = [];
  /** @type {Failure | undefined} */
  #failure;

  /** @param {Kit} kit */
  constructor({ worker, module, sources }) {
    this.#worker = new Worker(worker);
    /** @param {MessageEvent<FromWorker>} message */
    this.#worker.onmessage = ({ data }) => {
      if (typeof data === "string") this.#waiting.shift()?.resolve(data);
      else this.#end(new Failure(data.failure));
    };
    this.#worker.onerror = ({ message }) => this.#end(new Failure(message ?? "it did not start"));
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

  /** Ends it, whatever it is doing. */
  halt() {
    this.#end(new Halt());
  }

  /**
   * @template T
   * @param {object} message
   */
  async #send(message) {
    // Half a surrogate pair is no text to Rust.
    const json = JSON.stringify(message, (_, it) =>
      typeof it === "string" ? it.toWellFormed() : it,
    );
    /** @type {Result<T>} */
    const answer = JSON.parse(await this.#post(json));
    if ("Err" in answer) throw new Refusal(answer.Err);
    return answer.Ok;
  }

  /**
   * @param {string} message
   * @returns {Promise<string>}
   */
  #post(message) {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage(message);
    });
  }

  /** @param {Failure} failure */
  #end(failure) {
    this.#failure ??= failure;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
  }
}
