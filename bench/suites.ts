import type { Suite } from "./harness/run.ts";
import { suite as apply } from "./rows/apply.ts";
import { suite as base } from "./rows/base.ts";
import { suite as churn } from "./rows/churn.ts";
import { suite as dead } from "./rows/dead.ts";
import { suite as ensure } from "./rows/ensure.ts";
import { suite as firstRead } from "./rows/first-read.ts";
import { suite as heap } from "./rows/heap.ts";
import { suite as hub } from "./rows/hub.ts";
import { suite as memory } from "./rows/memory.ts";
import { suite as million } from "./rows/million.ts";
import { suite as place } from "./rows/place.ts";
import { suite as prune } from "./rows/prune.ts";
import { suite as qps } from "./rows/qps.ts";
import { suite as restart } from "./rows/restart.ts";
import { suite as rollout } from "./rows/rollout.ts";
import { suite as scaling } from "./rows/scaling.ts";
import { suite as selectors } from "./rows/selectors.ts";
import { suite as startup } from "./rows/startup.ts";
import { suite as urgent } from "./rows/urgent.ts";

/** In the order of the table. */
export const SUITES: readonly Suite[] = [
  hub,
  apply,
  prune,
  firstRead,
  place,
  selectors,
  million,
  restart,
  heap,
  memory,
  rollout,
  ensure,
  base,
  urgent,
  dead,
  qps,
  scaling,
  startup,
  churn,
];
