/** The part of Pi's extension API that routeslip uses. It is written out so that Pi need not be a dependency. */

type Parts = { type: string; text?: string }[];

export interface Context {
  cwd: string;
  /** False under `pi -p`, where nobody can be asked. */
  hasUI: boolean;
  isIdle(): boolean;
  ui: {
    confirm(title: string, message: string, options?: { signal?: AbortSignal }): Promise<boolean>;
    select(title: string, options: string[]): Promise<string | undefined>;
    notify(message: string, type: 'info' | 'warning' | 'error'): void;
    setStatus(key: string, text: string | undefined): void;
    onTerminalInput(handler: (keys: string) => { consume: boolean } | undefined): () => void;
  };
  sessionManager: { getBranch(): Entry[] };
}

/** A turn of the conversation has `message`; what an extension added has `content`. */
export interface Entry {
  message?: { role: string; content?: string | Parts };
  content?: string | Parts;
}

export interface Input {
  text: string;
  images?: unknown[];
  source: 'interactive' | 'rpc' | 'extension';
}

interface Result {
  content: Parts;
  details: object;
}

export interface PiTool {
  name: string;
  label: string;
  description: string;
  parameters: object;
  /** A rejection becomes a tool error. */
  execute(
    id: string,
    input: unknown,
    signal: AbortSignal | undefined,
    onUpdate: ((partial: Result) => void) | undefined,
    context: Context,
  ): Promise<Result>;
}

export interface Pi {
  registerTool(tool: PiTool): void;
  registerCommand(
    name: string,
    command: { description: string; handler(words: string, context: Context): Promise<void> },
  ): void;
  on(event: 'input', handler: (input: Input, context: Context) => Promise<{ action: 'continue' | 'handled' }>): void;
  on(event: 'session_shutdown', handler: () => Promise<void>): void;
  sendMessage(message: { customType: string; content: string; display: boolean; details?: object }): void;
}
