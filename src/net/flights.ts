import { throwIfAborted, untilAborted } from './abort.js';

interface Flight<Value> {
  result: Promise<Value>;
  controller: AbortController;
  callers: number;
}

/** Lets simultaneous callers share one piece of work, which is cancelled only when the last of them gives up. */
export class Flights<Value> {
  readonly #byKey = new Map<string, Flight<Value>>();
  /** Cancelled work too, until it has cleaned up after itself. */
  readonly #running = new Set<Flight<Value>>();

  async join(
    key: string,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    throwIfAborted(signal);
    const flight = this.#byKey.get(key) ?? this.#start(key, work);
    flight.callers++;
    try {
      return await untilAborted(flight.result, signal);
    } finally {
      if (--flight.callers === 0) {
        this.#byKey.delete(key);
        if (this.#running.has(flight)) flight.controller.abort();
      }
    }
  }

  async cancelAll(): Promise<void> {
    const flights = [...this.#running];
    for (const flight of flights) flight.controller.abort();
    await Promise.allSettled(flights.map((flight) => flight.result));
  }

  #start(key: string, work: (signal: AbortSignal) => Promise<Value>): Flight<Value> {
    const controller = new AbortController();
    const result = work(controller.signal).finally(() => this.#running.delete(flight));
    const flight = { result, controller, callers: 0 };
    this.#byKey.set(key, flight);
    this.#running.add(flight);
    return flight;
  }
}
