import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { limits } from '../../support/limits.ts';
import type { Env } from '../../support/paths.ts';
import { exitFailure } from '../process/run.ts';
import { type Started, startProcess, within } from '../process/start.ts';
import { type Call, overLimit, type StepFailure } from '../runner.ts';

/** As in other MCP hosts, a server gets only what any program needs, and what its `env` gives it. */
const inherited =
  /^(PATH|PATHEXT|HOME|USER|USERNAME|USERPROFILE|LOGNAME|SHELL|TERM|LANG|LC_\w+|TZ|TMPDIR|TE?MP|XDG_\w+|(LOCAL)?APPDATA|SYSTEMROOT|SYSTEMDRIVE|COMSPEC)$/i;

/** MCP over stdio. The SDK's own transport gives its child no process group, so it could leave processes behind. */
export class ProcessTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: Transport['onmessage'];
  /** Why the connection ended, if the server ended it. */
  failure: StepFailure | undefined;
  readonly #server: Started;
  readonly #command: string[];

  static async open(command: string[], env: Env | undefined, call: Call): Promise<ProcessTransport> {
    const withheld = Object.keys(call.env).filter((name) => !inherited.test(name));
    const extra = { ...Object.fromEntries(withheld.map((name) => [name, undefined])), ...env };
    return new ProcessTransport(command, await startProcess(command, call, extra));
  }

  private constructor(command: string[], server: Started) {
    this.#command = command;
    this.#server = server;
  }

  async start(): Promise<void> {
    const { child, exited, end, stderrTail } = this.#server;
    const buffer = new ReadBuffer({ maxBufferSize: Infinity });
    let room = limits.outputBytes * 1.25;
    child.stdout.on('data', (chunk: Buffer) => {
      room -= chunk.length;
      if (room < 0) {
        this.failure = overLimit(this.#command[0] ?? '');
        child.stdout.destroy();
        return void end();
      }
      buffer.append(chunk);
      this.#deliver(buffer);
    });
    void exited.then(async (exit) => {
      await end();
      this.failure ??= exitFailure(this.#command, { ...exit, stderr: stderrTail() });
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#server.child.stdin.write(serializeMessage(message));
  }

  /** The end of its input tells a server to leave, which it gets a moment to do. */
  async close(): Promise<void> {
    this.#server.child.stdin.end();
    await within(250, this.#server.exited);
    await this.#server.end();
  }

  #deliver(buffer: ReadBuffer): void {
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }
}
