import type { Invocation } from '../invocation.js';

export function workerCommand({ flags, reader, terminal, call }: Invocation<{ concurrency?: number }>): Promise<void> {
  // A worker's messages are its log, so they stay on the screen and reach a file too.
  return reader.work({ ...flags, signal: call.signal, onProgress: ({ message }) => terminal.note(message) });
}
