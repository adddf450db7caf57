import { Readable, Writable } from 'node:stream';
import { type AnyMessage, client, methods, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';
import { messageOf } from '../../../support/errors.ts';
import { limits } from '../../../support/limits.ts';
import type { Env } from '../../../support/paths.ts';
import { exitFailure } from '../../process/run.ts';
import { type Started, startProcess, within } from '../../process/start.ts';
import { type Reply, StepFailure, unavailable } from '../../runner.ts';
import type { Job } from '../job.ts';
import { at, listAt, textAt } from '../json.ts';
import { Transcript } from '../transcript.ts';
import { Turn } from './turn.ts';

export interface AcpAgent {
  title: string;
  command: readonly string[];
  env: Env;
  /** The prompt, escaped. `readsFolders` says whether the agent took the job's readable folders. */
  prompt(readsFolders: boolean): string;
}

const authenticationRequired = -32000;

/** Starts an ACP agent, gives it one prompt in a new session, and ends it. */
export async function runSession(agent: AcpAgent, job: Job): Promise<Reply> {
  const started = await startProcess(agent.command, job.call, agent.env);
  const transcript = new Transcript(agent.title, job);
  try {
    await converse(agent, started, new Turn(transcript), job);
  } catch (error) {
    if (error instanceof StepFailure) throw error;
    if (!(error instanceof RequestError)) return transcript.verdict(await crashOf(agent, started, error));
    transcript.fail([error.message, textAt(error.data, 'details')].filter(Boolean).join(': '));
  } finally {
    await started.end();
  }
  return transcript.verdict();
}

async function crashOf({ command }: AcpAgent, { child, exited, stderrTail }: Started, error: unknown) {
  await within(500, exited);
  const { exitCode: code, signalCode: signal } = child;
  if (code === null && signal === null) return `${command[0]} broke off: ${messageOf(error)}`;
  return exitFailure(command, { code, signal, stderr: stderrTail() }).message;
}

function converse(agent: AcpAgent, { child, exited, end }: Started, turn: Turn, job: Job): Promise<void> {
  const pipes = ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>, {
    maxMessageBytes: 2 * limits.outputBytes,
  });
  // Updates are read here, ahead of the SDK, so that all are in before the reply and none is refused for its shape.
  const updates = new TransformStream<AnyMessage, AnyMessage>({
    transform(message, rest) {
      if (at(message, 'method') === methods.client.session.update) turn.update(at(message, 'params', 'update'));
      else rest.enqueue(message);
    },
  });
  // What it left running could hold its pipes open.
  void exited.then(end);

  return client({ name: 'routeslip' })
    .onRequest(methods.client.session.requestPermission, ({ params }) => turn.permit(params))
    .connectWith({ writable: pipes.writable, readable: pipes.readable.pipeThrough(updates) }, async (peer) => {
      const hello = await peer.request(methods.agent.initialize, { protocolVersion: 1, clientCapabilities: {} });
      turn.agentName = textAt(hello, 'agentInfo', 'name') ?? '';
      const readsFolders = Boolean(at(hello, 'agentCapabilities', 'sessionCapabilities', 'additionalDirectories'));
      const folders = readsFolders ? { additionalDirectories: job.readable.folders } : {};
      const session = await peer
        .request(methods.agent.session.new, { cwd: job.call.handoff.cwd, mcpServers: [], ...folders })
        .catch((error) => {
          if (at(error, 'code') !== authenticationRequired) throw error;
          throw unavailable(`${agent.title} is not signed in: ${messageOf(error)}`);
        });
      const { sessionId } = session;
      // The user's settings may start it in a mode that asks for nothing.
      const asking = listAt(session, 'modes', 'availableModes').some((mode) => at(mode, 'id') === 'default');
      if (asking && session.modes?.currentModeId !== 'default') {
        await peer.request(methods.agent.session.setMode, { sessionId, modeId: 'default' });
      }
      const prompt = [{ type: 'text' as const, text: agent.prompt(readsFolders) }];
      turn.finish(await peer.request(methods.agent.session.prompt, { sessionId, prompt }));
    });
}
