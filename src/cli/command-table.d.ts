/** The build makes this module from the files of src/cli/commands, so adding a command is adding a file. */
declare module 'routeslip:commands' {
  import type { Command } from 'commander';

  /** `NAME.ts` describes `routeslip NAME` on the command that it is given. */
  const table: Map<string, () => Promise<{ default: (command: Command) => void }>>;
  export default table;
}
