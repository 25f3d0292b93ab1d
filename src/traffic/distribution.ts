export interface Percentiles {
  p50: number;
  p99: number;
  max: number;
}

/** Exact percentiles of sizes, in memory that grows with the number of different sizes and not with the calls. */
export class Distribution {
  count = 0;
  readonly #counts = new Map<number, number>();

  add(size: number, times = 1): void {
    this.count += times;
    this.#counts.set(size, (this.#counts.get(size) ?? 0) + times);
  }

  addAll(other: Distribution): void {
    for (const [size, times] of other.#counts) this.add(size, times);
  }

  countAbove(limit: number): number {
    let above = 0;
    for (const [size, times] of this.#counts) if (size > limit) above += times;
    return above;
  }

  /** By nearest rank, so each is the size of a real call. Null when there are no sizes. */
  percentiles(): Percentiles | null {
    const sizes = Float64Array.from(this.#counts.keys()).sort();
    const at = (percent: number): number => {
      let toPass = Math.ceil((this.count * percent) / 100);
      for (const size of sizes) {
        toPass -= this.#counts.get(size) ?? 0;
        if (toPass <= 0) return size;
      }
      return 0;
    };
    return this.count === 0 ? null : { p50: at(50), p99: at(99), max: at(100) };
  }
}
