// Plays a recorded game again, with the real rules in WebAssembly.

/** @import { MapData } from "#protocol" */
/** @import { Game, Story } from "#tournament/types" */

/** @typedef {Story & { mapAt(cycle: number): MapData }} Replay */

/**
 * @param {WebAssembly.Module} replayer
 * @param {Game} game
 * @returns {Promise<Replay>}
 */
export async function replay(replayer, game) {
  const packed = new Blob([Uint8Array.from(atob(game.recording), (byte) => byte.charCodeAt(0))]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const recording = new Uint8Array(await new Response(unpacked).arrayBuffer());

  /** A long game has thousands of maps, so each is parsed only when it is shown. */
  const messages = /** @type {Uint8Array[]} */ ([]);
  /** @type {(message: number, length: number, buffer: number, room: number) => number} */
  const exchange = (message, length, buffer, room) => {
    const memory = new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
    if (room > 0) memory.set(recording, buffer);
    else messages.push(memory.slice(message, message + length));
    return recording.length;
  };
  const { exports } = await WebAssembly.instantiate(replayer, { arena: { exchange } });
  /** @type {CallableFunction} */ (exports.main)();

  const parse = (/** @type {number} */ index) =>
    JSON.parse(new TextDecoder().decode(messages.at(index)));
  /** @type {Story} */
  const story = parse(-1);
  const winner = story.winner === null ? null : game.entries[story.winner];
  if (winner !== game.winner || story.moments.length !== game.cycles + 1)
    throw new Error("The replay differs from the game that was played. The file may be damaged.");
  return { ...story, mapAt: parse };
}
