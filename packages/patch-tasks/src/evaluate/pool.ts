export const DEFAULT_CONCURRENCY = 2;

/** How a pool of work is bounded. */
export interface PoolOptions {
  /** How many problems run at once. Default 2. */
  readonly concurrency?: number;
}
