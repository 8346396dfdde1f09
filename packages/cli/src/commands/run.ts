import type { Command } from "commander";
import {
  createMetrics,
  Engine,
  fileSource,
  hubSource,
  LeaderElection,
  loadKubeconfig,
  type EngineOptions,
  type InputSource,
  type KubeClient,
  type Term,
} from "namespread/adapters";
import { once } from "node:events";
import { EXIT, type ExitStatus, type Io } from "../command.ts";
import { addFlags, flag, NAMESPACE, PLACEMENT, positiveDuration } from "../flags.ts";
import { fileOptionsOf } from "../inputs.ts";
import { interruptible } from "../interrupt.ts";
import { defaultLeaseName } from "../lease-name.ts";
import { optionsOf, requireSource, usageError } from "../options.ts";
import { address, serve, type Address } from "../run/endpoints.ts";
import { ELECTION, leaseOf, type LeaseFlags } from "../run/lease.ts";
import { jsonLogger, LOG_LEVELS, logConvergence, type LogLevel } from "../run/log.ts";
import { ownerIn } from "../run/owner.ts";

interface RunFlags extends LeaseFlags {
  readonly listen?: Address;
  readonly logLevel: LogLevel;
  readonly resync?: number;
}

export function define(command: Command): void {
  addFlags(command, PLACEMENT, NAMESPACE, ELECTION, [
    flag("--listen <address>", "serve /metrics, /healthz and /readyz at [HOST]:PORT", address),
    flag("--log-level <level>", "the lowest level that is logged")
      .choices(LOG_LEVELS)
      .default("info"),
    flag("--resync <duration>", "between full reads of a cluster (default: 5m)", positiveDuration),
  ]);
}

export async function execute(flags: RunFlags, io: Io): Promise<ExitStatus> {
  requireSource(flags);
  await interruptible(io.host, undefined, (signal) => run(flags, io, signal));
  return EXIT.done;
}

async function run(flags: RunFlags, io: Io, signal: AbortSignal): Promise<void> {
  const logger = jsonLogger(io.host.stderr, flags.logLevel);
  const options: EngineOptions = { ...optionsOf(flags), resyncMs: flags.resync, logger };
  // One for all terms, since it keeps the text of a pipe.
  const source = sourceOf(flags);
  await checkOptions(options);
  // Connecting dials nothing: it checks the context's name.
  if (flags.hub !== undefined) await connect(flags, flags.hub);
  const lease = leaseOf(flags);
  const client = lease && (await connect(flags, lease.context));
  let election: LeaderElection | undefined;
  let { owner } = flags;

  // Once ready, it stays so: a standby that takes over must not stall a rolling update.
  let ready = false;
  const isStandby = (): boolean => ![undefined, election?.identity].includes(election?.leader);
  const isReady = (): boolean => (ready ||= isStandby()) && !signal.aborted;
  const metrics = flags.listen && (await createMetrics());
  const stopServing =
    metrics && (await serve(flags.listen, { registry: metrics.registry, isReady, logger }));

  const makeEngine = (term?: Term): Engine => {
    const engine = new Engine({
      ...options,
      owner,
      source,
      mayWrite: term?.mayWrite,
      memory: term?.memory,
    });
    engine.on("inputs", (error) => (ready ||= !error));
    logConvergence(engine, logger, term?.signal ?? signal);
    metrics?.observe(engine, term);
    return engine;
  };

  try {
    if (lease && client) {
      // A hub may serve many owners, so only files can name one.
      if (flags.hub === undefined) owner ??= await ownerIn(source, logger, signal);
      election = new LeaderElection({
        ...lease,
        leaseName: flags.lease?.name ?? defaultLeaseName({ ...flags, owner }),
        client,
        logger,
      });
    }
    await (election ? election.run(makeEngine, { signal }) : runAlone(makeEngine(), signal));
    logger.info("Stopped");
  } finally {
    stopServing?.();
    await client?.close();
  }
}

/** An engine without inputs reaches no cluster, so a standby too can learn of a bad flag at once. */
async function checkOptions(options: EngineOptions): Promise<void> {
  const engine = new Engine({ ...options, logger: undefined });
  await engine.start().finally(() => engine.stop());
}

async function runAlone(engine: Engine, signal: AbortSignal): Promise<void> {
  try {
    await engine.start();
    if (!signal.aborted) await once(signal, "abort");
  } finally {
    await engine.stop();
  }
}

function sourceOf(flags: RunFlags): InputSource {
  const { hub: context, filename = [], kubeconfig, hubFormat: formats } = flags;
  if (context === undefined) return fileSource(filename, fileOptionsOf(flags));
  return hubSource({ context, kubeconfig, formats, requestTimeoutMs: flags.requestTimeout });
}

/** Without a context, the cluster of the pod that we run in. */
async function connect(flags: RunFlags, context: string | undefined): Promise<KubeClient> {
  const kubeconfig = await loadKubeconfig(flags.kubeconfig, {
    requestTimeoutMs: flags.requestTimeout,
  });
  if (context === undefined && !kubeconfig.contexts.includes("in-cluster")) {
    throw usageError("--lease needs a cluster to keep it on. Name one with --lease-context.");
  }
  try {
    return kubeconfig.connect(context ?? "in-cluster");
  } catch (error) {
    throw usageError((error as Error).message);
  }
}
