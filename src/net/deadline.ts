import { ReadError } from '../errors.js';
import { onAbort } from './abort.js';
import { duration, MAX_TIMER_MS } from './duration.js';

/** The time that one request may take, with a clock that can stop while the request stands in line. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #stopListening: () => void;
  #endsAt: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly url: URL,
    readonly timeoutMs: number,
    cancel?: AbortSignal,
  ) {
    this.#endsAt = performance.now() + timeoutMs;
    this.#stopListening = onAbort(cancel, (error) => this.#controller.abort(error));
    this.#arm();
  }

  /** Aborts, with a `ReadError` as its reason, at the deadline or on cancellation. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get remainingMs(): number {
    return this.#endsAt - performance.now();
  }

  async stopDuring<Value>(wait: Promise<Value>): Promise<Value> {
    const { remainingMs } = this;
    clearTimeout(this.#timer);
    try {
      return await wait;
    } finally {
      this.#endsAt = performance.now() + remainingMs;
      this.#arm();
    }
  }

  /** Counts time that was spent for this request while its clock stood still. */
  spend(durationMs: number): void {
    this.#endsAt -= durationMs;
    this.#arm();
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#stopListening();
  }

  #arm(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#expire(), Math.min(Math.max(0, this.remainingMs), MAX_TIMER_MS));
  }

  #expire(): void {
    this.#controller.abort(
      new ReadError('timeout', `${this.url.href} timed out after ${duration(this.timeoutMs)}.`, {
        hint: 'Try again, or raise PAGESKIM_TIMEOUT_MS (--timeout-ms).',
      }),
    );
  }
}
