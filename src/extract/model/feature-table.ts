/** Named columns of numbers, with one value for each block. */
export class FeatureTable {
  readonly names: string[] = [];
  readonly columns: ArrayLike<number>[] = [];

  constructor(readonly size: number) {}

  /** Adds a column that is already there. */
  put(name: string, values: ArrayLike<number>): void {
    this.names.push(name);
    this.columns.push(values);
  }

  add(name: string, value: (block: number) => number | boolean): void {
    const values = new Float32Array(this.size);
    for (let block = 0; block < this.size; block++) values[block] = Number(value(block));
    this.put(name, values);
  }

  constant(name: string, value: number): void {
    this.put(name, new Float32Array(this.size).fill(value));
  }
}

/** Totals over any range of blocks in constant time. */
export class RangeSums {
  private readonly before: Float64Array;
  readonly total: number;

  constructor(size: number, value: (block: number) => number) {
    this.before = new Float64Array(size + 1);
    for (let block = 0; block < size; block++) this.before[block + 1] = this.before[block] + value(block);
    this.total = this.before[size];
  }

  of(from: number, to: number): number {
    return this.before[to] - this.before[from];
  }
}
