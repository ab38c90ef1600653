/** A small memory of recent answers. When it is full, the oldest goes. */
export class ExpiringMap<Value> {
  readonly #items = new Map<string, { value: Value; expiresAt: number }>();

  constructor(readonly maxSize: number) {}

  get(key: string): Value | undefined {
    const item = this.#items.get(key);
    return item && item.expiresAt > Date.now() ? item.value : undefined;
  }

  set(key: string, value: Value, lifetimeMs: number): void {
    this.#items.delete(key);
    this.#items.set(key, { value, expiresAt: Date.now() + lifetimeMs });
    for (const oldest of this.#items.keys()) {
      if (this.#items.size <= this.maxSize) break;
      this.#items.delete(oldest);
    }
  }
}
