/** The work's result, or undefined if it takes longer than this. */
export function within<Value>(durationMs: number, work: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), durationMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
