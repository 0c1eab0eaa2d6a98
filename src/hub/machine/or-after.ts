/** The result of the work, or `fallback` once it has taken too long. The work itself goes on. */
export function orAfter<Result>(milliseconds: number, fallback: Result, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds, fallback);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
