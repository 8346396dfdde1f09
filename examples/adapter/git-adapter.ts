import { execFileSync } from "node:child_process";
import type { Metadata, MetadataPatch, Observed, Ref } from "namespread";
import { ClusterError } from "namespread/adapters";
import type { CallOptions, ClusterAdapter, Limits, Listing } from "namespread/adapters";
import { FolderAdapter } from "./folder-adapter.ts";

/** A commit holds the writes that are in flight together, so let many be. */
export const BATCH_LIMITS: Limits = { concurrency: 1000, fleetConcurrency: 100_000, qps: 0 };

/**
 * A cluster that is a folder in a Git work tree, with one commit for many writes. Each write
 * changes its file at once, and is answered after the commit that follows the last of them.
 */
export class GitAdapter implements ClusterAdapter {
  readonly #folder: string;
  readonly #files: FolderAdapter;
  readonly #quietMs: number;
  #committed: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** Files may differ from the last commit, as after a failed commit or a crash. */
  #isDirty = true;

  /** It commits once no write has come for `quietMs`. */
  constructor(folder: string, quietMs = 200) {
    this.#folder = folder;
    this.#files = new FolderAdapter(folder);
    this.#quietMs = quietMs;
  }

  list(options?: CallOptions): Promise<Listing> {
    return this.#read(this.#files.list(options));
  }

  get(name: string, options?: CallOptions): Promise<Observed | undefined> {
    return this.#read(this.#files.get(name, options));
  }

  create(name: string, metadata: Metadata, options?: CallOptions): Promise<Observed> {
    return this.#write(this.#files.create(name, metadata, options));
  }

  patch(seen: Ref, change: MetadataPatch, options?: CallOptions): Promise<Observed> {
    return this.#write(this.#files.patch(seen, change, options));
  }

  delete(seen: Ref, options?: CallOptions): Promise<void> {
    return this.#write(this.#files.delete(seen, options));
  }

  /** A read waits for the commit too, or a write that never reached Git would pass for done. */
  async #read<Result>(reading: Promise<Result>): Promise<Result> {
    const result = await reading;
    if (this.#isDirty) await this.#nextCommit();
    return result;
  }

  async #write<Result>(writing: Promise<Result>): Promise<Result> {
    const result = await writing;
    this.#isDirty = true;
    this.#timer?.refresh();
    await this.#nextCommit();
    return result;
  }

  #nextCommit(): Promise<void> {
    return (this.#committed ??= new Promise((resolve) => {
      this.#timer = setTimeout(resolve, this.#quietMs);
    }).then(() => this.#commit()));
  }

  /** Synchronous, so that no write comes between the commit and the answers. A push belongs here. */
  #commit(): void {
    const git = (...args: string[]): string =>
      execFileSync("git", args, { cwd: this.#folder, encoding: "utf8", stdio: "pipe" });
    this.#committed = this.#timer = undefined;
    try {
      git("add", "--all", ".");
      const changed = git("diff", "--cached", "--name-only", ".") !== "";
      if (changed) git("commit", "--quiet", "--message=Update the namespaces", ".");
      this.#isDirty = false;
    } catch (error) {
      throw ClusterError.from(error);
    }
  }
}
