import { cancellation, type ReadError } from '../errors.js';

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw cancellation(signal.reason);
}

/** Calls `listener` on abort, at once if that has happened. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: (error: ReadError) => void): () => void {
  if (!signal) return () => {};
  const notify = (): void => listener(cancellation(signal.reason));
  if (signal.aborted) notify();
  else signal.addEventListener('abort', notify, { once: true });
  return () => signal.removeEventListener('abort', notify);
}

/** Stops waiting for work that cannot itself be cancelled. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject).finally(onAbort(signal, reject));
  });
}

/** Waits for the time to pass, or for `wakeUp` to settle if that comes first. */
export async function sleep(durationMs: number, signal: AbortSignal, wakeUp?: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const elapsed = new Promise((resolve) => {
    timer = setTimeout(resolve, durationMs);
  });
  try {
    await untilAborted(wakeUp ? Promise.race([elapsed, wakeUp]) : elapsed, signal);
  } finally {
    clearTimeout(timer);
  }
}
