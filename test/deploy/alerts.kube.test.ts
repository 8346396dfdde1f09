/** A real Prometheus evaluates the rules, over one job for each situation. */

import { load } from "js-yaml";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { deployPath, findProgram } from "./tools.ts";

const RULES = deployPath("alerts.yaml");
const IN_AN_HOUR = Date.now() / 1000 + 3600;

const HEALTHY = {
  leader: 1,
  inputs_complete: 1,
  invalid_objects: 0,
  'cluster_connected{member="a"}': 1,
  'copies{member="a",status="ready"}': 5,
  'copies{member="a",status="failed"}': 0,
  'copies{member="a",status="pending"}': 0,
  'recreated_total{member="a"}': 1,
  'deletions_held{member="a",reason="protected"}': 1,
  'rollout_waiting_copies{stage="prod"}': 2,
  'rollout_wait_until_timestamp_seconds{stage="prod"}': IN_AN_HOUR,
};

/** How each job differs from a healthy one. It should raise the alert of its name, and no other. */
const situations = () => ({
  NamespreadNoLeader: { leader: 0, inputs_complete: 0 },
  NamespreadInputsIncomplete: { inputs_complete: 0 },
  NamespreadInvalidObjects: { invalid_objects: 2 },
  NamespreadMemberUnreachable: {
    'cluster_connected{member="a"}': 0,
    'copies{member="a",status="failed"}': 3,
    'copies{member="a",status="pending"}': 3,
  },
  NamespreadCopiesFailing: { 'copies{member="a",status="conflict"}': 1 },
  NamespreadCopiesStuck: { 'copies{member="a",status="pending"}': 1 },
  NamespreadDeletionsOverBudget: { 'deletions_held{member="a",reason="over-budget"}': 30 },
  NamespreadDeletionsNotEmpty: { 'deletions_held{member="a",reason="not-empty"}': 1 },
  NamespreadRolloutStalled: { 'rollout_waiting_copies{stage="paused"}': 1 },
  NamespreadNamespaceRecreated: { 'recreated_total{member="a"}': Date.now() },
});

let prometheus;

beforeAll(async () => {
  prometheus = await findProgram("prometheus");
});

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, address: `127.0.0.1:${server.address().port}` };
}

/** Returns a function that reads each pending or firing alert as [job, name]. */
async function startPrometheus(jobs) {
  const target = await listen(({ url }, response) => {
    const samples = Object.entries<number>({ ...HEALTHY, ...situations()[url.slice(1)] });
    response.setHeader("content-type", "text/plain; version=0.0.4");
    response.end(samples.map(([series, value]) => `namespread_${series} ${value}\n`).join(""));
  });
  const free = await listen();
  await once(free.server.close(), "close");

  const folder = mkdtempSync(join(tmpdir(), "namespread-prometheus-"));
  const config = {
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [RULES],
    scrape_configs: jobs.map((job) => ({
      job_name: job,
      metrics_path: `/${job}`,
      static_configs: [{ targets: [target.address] }],
    })),
  };
  writeFileSync(join(folder, "prometheus.yml"), JSON.stringify(config));
  const flags = ["--config.file=prometheus.yml", `--web.listen-address=${free.address}`];
  const child = spawn(prometheus, [...flags, "--log.level=error"], {
    cwd: folder,
    stdio: "inherit",
  });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
    target.server.close();
    rmSync(folder, { recursive: true });
  });

  return async () => {
    const { data } = await (await fetch(`http://${free.address}/api/v1/alerts`)).json();
    expect(JSON.stringify(data)).not.toMatch(/error expanding|no value/);
    return new Set(data.alerts.map(({ labels }) => [labels.job, labels.alertname]));
  };
}

const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 500 });

test("each situation raises its own alert, and a healthy fleet none", async () => {
  const names = Object.keys(situations());
  const alerts = await startPrometheus(["healthy", ...names]);
  await eventually(alerts).toEqual(new Set(names.map((name) => [name, name])));

  const { rules } = load(readFileSync(RULES, "utf8")).groups[0];
  expect(rules.map(({ alert }) => alert)).toEqual(["NamespreadDown", ...names]);
});

test("with nothing to scrape, namespread is down", async () => {
  await eventually(await startPrometheus([])).toEqual(new Set([[undefined, "NamespreadDown"]]));
});
