// Octokit's plugins miss a bare `retry-after`, and repeat a POST that may have gone through.
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../limits.ts";

const RETRIES = 3;
const UNSTATED_WAIT_SECONDS = 60;

/** The parts of Octokit's error that matter here. It gives a network fault the status 500. */
export interface HttpError extends Error {
  status: number;
  request?: { method: string };
  response?: { headers: Record<string, string | number | undefined> };
}

export function isHttpError(error: unknown): error is HttpError {
  return error instanceof Error && "status" in error && typeof error.status === "number";
}

/** How long GitHub asks us to wait. Null if the error is no rate limit: a 403 may also be a missing permission. */
export function rateLimitSeconds({ status, message, response }: HttpError): number | null {
  if (status !== 403 && status !== 429) return null;
  const header = (name: string): number => Number.parseInt(String(response?.headers[name]), 10);
  if (header("retry-after") >= 0) return header("retry-after");
  if (header("x-ratelimit-remaining") === 0 && header("x-ratelimit-reset") > 0) {
    return Math.max(1, Math.ceil(header("x-ratelimit-reset") - Date.now() / 1000) + 1);
  }
  return status === 429 || /rate limit/i.test(message) ? UNSTATED_WAIT_SECONDS : null;
}

/** Waits out rate limits and server errors, where `mayRepeat` allows. */
export async function retrying<T>(
  work: () => Promise<T> | T,
  mayRepeat: (error: HttpError) => boolean,
  log: (line: string) => void,
): Promise<T> {
  let waited = 0;
  for (let retries = 0; ; retries++) {
    try {
      return await work();
    } catch (error) {
      if (!isHttpError(error) || retries === RETRIES || !mayRepeat(error)) throw error;
      const seconds = rateLimitSeconds(error) ?? (error.status >= 500 ? 2 ** retries : null);
      if (seconds === null || waited + seconds > LIMITS.githubWaitSeconds) throw error;
      log(`GitHub answered ${error.status}. Trying again in ${seconds} s.`);
      waited += seconds;
      await sleep(seconds * 1000);
    }
  }
}
