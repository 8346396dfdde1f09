import { manifestJsonSchema } from "namespread";
import { EXIT, type ExitStatus, type Io } from "../command.ts";

export function define(): void {}

export async function execute(_flags: object, { out }: Io): Promise<ExitStatus> {
  await out.write([JSON.stringify(manifestJsonSchema(), undefined, 2), "\n"]);
  return EXIT.done;
}
