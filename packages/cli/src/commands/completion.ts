import { Argument, type Command } from "commander";
import { EXIT, type ExitStatus, type Io } from "../command.ts";

/** Each asks `namespread __complete`, so an installed script never falls behind the flags. */
const SCRIPTS = {
  bash: `_namespread() {
  local words candidate line=\${COMP_LINE:0:COMP_POINT}
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  # Bash replaces only what follows the last = or : of the word.
  local last=\${words[\${#words[@]}-1]}
  local kept=\${last%"$2"}
  COMPREPLY=()
  while IFS=$'\\t' read -r candidate _; do
    [[ $candidate == :files ]] && return
    candidate=$(printf %q "\${candidate#"$kept"}")
    COMPREPLY+=("\${candidate//\\\\,/,}")
  done < <(namespread __complete "\${words[@]:1}" 2>/dev/null)
  compopt +o default 2>/dev/null
}
complete -o default -F _namespread namespread
`,
  zsh: `#compdef namespread
_namespread() {
  local -a lines=(\${(f)"$(namespread __complete "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if [[ $lines[1] == :files ]]; then
    compset -P '-*='
    _files
  else
    lines=(\${\${\${lines//:/\\\\:}%$'\\t'}/$'\\t'/:})
    _describe namespread lines
  fi
}
if [[ $funcstack[1] == _namespread ]]; then _namespread; else compdef _namespread namespread; fi
`,
  fish: `function __namespread_complete
    set -l words (commandline -opc)
    set -e words[1]
    set -l current (commandline -ct)
    set -l lines (namespread __complete $words "$current" 2>/dev/null)
    if test "$lines[1]" = :files
        set -l flag (string match -r -- '^-[^=]*=' "$current")
        string join \\n -- "$flag"(__fish_complete_path (string replace -- "$flag" '' "$current"))
    else
        string join \\n -- $lines
    end
end
complete -c namespread -f -a '(__namespread_complete)'
`,
} as const;

const INSTALLATION = `
To turn it on, add this line to the shell's start-up file:
  bash  source <(namespread completion bash)   in ~/.bashrc
  zsh   source <(namespread completion zsh)    in ~/.zshrc, after compinit
  fish  namespread completion fish | source    in ~/.config/fish/config.fish`;

export function define(command: Command): void {
  command
    .addArgument(new Argument("<shell>", "the shell").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", INSTALLATION);
}

export async function execute(
  _flags: object,
  { out }: Io,
  [shell]: readonly [keyof typeof SCRIPTS],
): Promise<ExitStatus> {
  await out.write([SCRIPTS[shell]]);
  return EXIT.done;
}
