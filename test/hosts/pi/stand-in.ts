import { onTestFinished, vi } from 'vitest';
import routeslip from '../../../src/hosts/pi/extension.ts';

/**
 * The extension in a sandbox project, under a stand-in for Pi that records what it is shown. `answers` are given to
 * its dialogs in turn; without them there is no UI. test/suites/pi has the real Pi.
 */
export async function inPi(place, { answers, trusted = true, env = {}, branch = [] } = {}) {
  if (trusted) await place.cli(['trust']);
  for (const [name, value] of Object.entries({ ...place.env, ...env })) vi.stubEnv(name, value);
  const [tools, commands, handlers] = [{}, {}, {}];
  const shown = { dialogs: [], notes: [], messages: [] };
  const dialog = async (title, more) => {
    shown.dialogs.push([title, more].flat().join('\n'));
    return answers.shift();
  };
  const context = {
    cwd: place.cwd,
    hasUI: answers !== undefined,
    isIdle: () => true,
    sessionManager: { getBranch: () => branch },
    ui: {
      confirm: dialog,
      select: dialog,
      notify: (note) => shown.notes.push(note),
      setStatus() {},
      onTerminalInput: () => () => {},
    },
  };
  routeslip({
    registerTool: (tool) => Object.assign(tools, { [tool.name]: tool }),
    registerCommand: (name, { handler }) => Object.assign(commands, { [name]: handler }),
    on: (event, handler) => Object.assign(handlers, { [event]: handler }),
    sendMessage: (message) => shown.messages.push(message),
  });
  onTestFinished(async () => {
    await handlers.session_shutdown();
    vi.unstubAllEnvs();
  });
  return {
    ...shown,
    context,
    type: async (text, more) => (await handlers.input({ text, source: 'interactive', ...more }, context)).action,
    assign: (task) => commands['assign-agent'](task, context),
    call: async (name, input, signal) => (await tools[name].execute('id', input, signal, undefined, context)).details,
  };
}
