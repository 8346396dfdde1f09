import { Engine, type InputSource, type Logger } from "namespread/adapters";

/**
 * Waits for the first valid inputs, and returns the owner that they give. The Lease is named for
 * the owner, so it must be known before any engine leads. Undefined if `signal` aborts first.
 */
export async function ownerIn(
  source: InputSource,
  logger: Logger,
  signal: AbortSignal,
): Promise<string | undefined> {
  // With no adapters it reaches no cluster.
  const engine = new Engine({ source, adapters: {} });
  const owner = new Promise<string | undefined>((resolve) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener("abort", () => resolve(undefined), { once: true });
    engine.on("inputs", (error) => {
      if (error) logger.error("Waiting for valid inputs", { cause: error.message });
      else resolve(engine.status().owner);
    });
  });
  try {
    await engine.start();
    return await owner;
  } finally {
    await engine.stop();
  }
}
