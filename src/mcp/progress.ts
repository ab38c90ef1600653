import type { ServerContext } from '@modelcontextprotocol/server';
import type { Progress } from '../index.js';

const MIN_INTERVAL_MS = 100;
const MAX_MESSAGE_CHARS = 200;
/** The protocol wants the figure to grow with every notification, even when only the message is new. */
const NUDGE = 0.001;

/** Turns the engine's progress into notifications, if the client asked for them. */
export function progressNotifier({ mcpReq }: ServerContext): ((progress: Progress) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = -NUDGE;
  let countedAt = -Infinity;
  return ({ message, done, total }) => {
    if (done !== undefined) {
      if (done !== total && performance.now() - countedAt < MIN_INTERVAL_MS) return;
      countedAt = performance.now();
    }
    progress = Math.max(done ?? 0, Number((progress + NUDGE).toFixed(3)));
    const params = {
      progressToken,
      progress,
      total: total === undefined ? undefined : Math.max(total, progress),
      message: message.slice(0, MAX_MESSAGE_CHARS),
    };
    // A client that has gone is noticed by the transport, which cancels the call.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}
