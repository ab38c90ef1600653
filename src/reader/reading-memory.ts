const MAX_ENTRIES = 10_000;

/**
 * What one conversation has been given. Pass the same memory to each `read`, and a repeated request answers with
 * what has changed since. Never share one between callers.
 */
export class ReadingMemory {
  readonly #versions = new Map<string, string>();

  /** Forgets everything. Call it when a reply may not have reached its reader. */
  clear(): void {
    this.#versions.clear();
  }

  /** @internal */
  recall(view: string): string | undefined {
    return this.#versions.get(view);
  }

  /**
   * A caller who cancels discards the reply even if it is already on its way, so an abort takes the entry back.
   * @internal
   */
  remember(view: string, version: string, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    this.#versions.delete(view);
    this.#versions.set(view, version);
    if (this.#versions.size > MAX_ENTRIES) this.#versions.delete(this.#versions.keys().next().value as string);
    signal?.addEventListener('abort', () => this.#versions.delete(view), { once: true });
  }
}
