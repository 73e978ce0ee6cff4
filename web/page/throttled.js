// For what is asked for in floods, and is costly.

/**
 * Gives a way to ask for `work`. It is done `milliseconds` later, once, unless the user has gone on.
 * @param {() => unknown} work
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export function throttled(work, milliseconds, signal) {
  let timer = 0;
  const perform = () => {
    timer = 0;
    if (!signal.aborted) work();
  };
  return () => void (timer ||= setTimeout(perform, milliseconds));
}
