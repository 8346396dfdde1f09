import { InputError, type Diagnostic, type InputFile, type Inputs } from "namespread";
import { sleep } from "../clock.ts";
import type { InputSink, InputSource, SourceContext } from "../engine/source.ts";
import { fileError } from "./file-text.ts";
import { render } from "./kustomize.ts";
import { snapshotFiles, type FileSnapshot } from "./file-snapshot.ts";
import { readTexts, type Texts } from "./read-texts.ts";
import { assemble, checkOptions, type FileSourceOptions } from "./read-files.ts";

const POLL_MS = 250;
/** How long the files must have been still before they act. */
const STILL_MS = 1000;
/** The same, where one of them looks cut short. */
const SUSPECT_STILL_MS = 5000;
/** Many files are polled less often, so that polling takes this share of the time at most. */
const POLL_SHARE = 0.1;
/** Kustomizations are rendered again this often even without a change, for their remote bases. */
const RENDER_MS = 300_000;

/** Feeds an engine from files and folders, again whenever they change. Pipes and `-` are read once. */
export function fileSource(paths: readonly string[], options: FileSourceOptions = {}): InputSource {
  checkOptions(options);
  // A pipe can be read only once, and one source may serve an engine for each term as leader.
  const pipes = new Map<string, Promise<Texts>>();
  return {
    run: (sink, context) =>
      new FileFeed(paths, options, pipes, sink, context).run().catch((error: unknown) => {
        if (!context.signal.aborted) throw error;
      }),
  };
}

/** Polls, since change notifications are lost on network and container mounts. */
class FileFeed {
  readonly #paths: readonly string[];
  readonly #options: FileSourceOptions;
  readonly #sink: InputSink;
  readonly #context: SourceContext;
  readonly #pipes: Map<string, Promise<Texts>>;
  /** The regular files of the last valid inputs. */
  #accepted = new Map<string, { readonly text: string; readonly inode: number }>();

  constructor(
    paths: readonly string[],
    options: FileSourceOptions,
    pipes: Map<string, Promise<Texts>>,
    sink: InputSink,
    context: SourceContext,
  ) {
    this.#paths = paths;
    this.#options = options;
    this.#pipes = pipes;
    this.#sink = sink;
    this.#context = context;
  }

  async run(): Promise<never> {
    const { clock, signal } = this.#context;
    let seen: { signature: string; since: number; needsMs: number } | undefined;
    for (;;) {
      const startedAt = clock.now();
      const snapshot = await snapshotFiles(this.#paths, this.#options, signal);
      const now = clock.now();
      if (snapshot.signature !== seen?.signature) {
        const ageMs = seen ? 0 : Math.max(0, Date.now() - snapshot.changedAt);
        seen = { signature: snapshot.signature, since: now - ageMs, needsMs: STILL_MS };
      }
      const stillMs = now - seen.since;
      if (stillMs >= seen.needsMs) seen.needsMs = await this.#load(snapshot, stillMs);
      await sleep(clock, Math.max(POLL_MS, (now - startedAt) / POLL_SHARE), signal);
    }
  }

  /** Returns how long these files must have been still before they are read again. */
  async #load(snapshot: FileSnapshot, stillMs: number): Promise<number> {
    const { signal } = this.#context;
    const { kustomize = [] } = this.#options;
    const { texts, errors } = await this.#read(snapshot);
    const isSuspect = texts.some((file) => this.#looksCutShort(file, snapshot));
    if (isSuspect && stillMs < SUSPECT_STILL_MS) return SUSPECT_STILL_MS;

    const rendered = await render(kustomize, signal);
    const emptied = texts.filter(({ name, text }) => !text && this.#accepted.get(name)?.text);
    let result: Inputs | InputError;
    try {
      const read = { texts, errors: [...errors, ...emptied.map(emptiedError)] };
      result = assemble({ ...snapshot, read, rendered });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      result = error;
    }
    const after = await snapshotFiles(this.#paths, this.#options, signal);
    if (after.signature !== snapshot.signature) return stillMs;

    const nextRender = kustomize.length > 0 ? stillMs + RENDER_MS : Infinity;
    if (result instanceof InputError) {
      this.#sink.markIncomplete(result);
      // A read may fail for a cause that passes without a change to the file.
      return errors.length + rendered.errors.length > 0 ? stillMs + SUSPECT_STILL_MS : nextRender;
    }
    void this.#sink.setInputs(result);
    this.#accepted = new Map();
    for (const { name, text } of texts) {
      const inode = snapshot.inodes.get(name);
      if (inode !== undefined) this.#accepted.set(name, { text, inode });
    }
    return nextRender;
  }

  async #read({ listing: { files }, inodes }: FileSnapshot): Promise<Texts> {
    const { signal } = this.#context;
    const regular = files.filter(({ path }) => inodes.has(path));
    const parts: Texts[] = [];
    for (const file of files.filter(({ path }) => !inodes.has(path))) {
      // The promise is kept, so that a read which was cut short is never taken up in the middle.
      const read = this.#pipes.get(file.path) ?? readTexts([file], { signal });
      this.#pipes.set(file.path, read);
      parts.push(await read);
    }
    parts.push(await readTexts(regular, { signal }));
    return {
      texts: parts.flatMap(({ texts }) => texts),
      errors: parts.flatMap(({ errors }) => errors),
    };
  }

  /** A file that was renamed into place is whole; one written in place may have a stalled writer. */
  #looksCutShort({ name, text }: InputFile, { inodes }: FileSnapshot): boolean {
    const before = this.#accepted.get(name);
    if (!before || before.inode !== inodes.get(name) || text === "") return false;
    const lostItsEnd = text.length < before.text.length && before.text.startsWith(text);
    return lostItsEnd || (before.text.endsWith("\n") && !text.endsWith("\n"));
  }
}

/** `command > file` leaves the file empty for as long as the command runs, and for good if it fails. */
function emptiedError({ name }: InputFile): Diagnostic {
  const message = "has become empty: finish writing it, remove it, or leave a comment in it";
  return fileError("emptied-file", name, message);
}
