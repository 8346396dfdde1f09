/** Where the engine logs. `console`, winston and pino fit as they are. */
export interface Logger {
  debug(message: string, fields?: object): void;
  info(message: string, fields?: object): void;
  warn(message: string, fields?: object): void;
  error(message: string, fields?: object): void;
}

/** The host's logger, if there is one. Nothing that it throws reaches us. */
export function shielded(logger: Logger | undefined): Logger {
  // pino, known by its `bindings`, takes the fields first and drops any that follow the message.
  const takesFieldsFirst = logger !== undefined && "bindings" in logger;
  const at =
    (level: keyof Logger) =>
    (message: string, fields: object = {}): void => {
      const args = takesFieldsFirst ? [fields, message] : [message, fields];
      try {
        logger?.[level](...(args as [string, object]));
      } catch {
        // There is nowhere left to report it.
      }
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
