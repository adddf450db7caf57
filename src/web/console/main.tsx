import { render } from 'preact';
import { followAddress, openRun, token } from './address.ts';
import { useCell } from './cell.ts';
import { Composer } from './composer.tsx';
import { useLoaded } from './hooks.ts';
import { onShortcut } from './keys.ts';
import { Alert } from './parts.tsx';
import { RunView } from './run-view.tsx';
import { loadRun, runs } from './runs.ts';
import { Sidebar } from './sidebar.tsx';
import { connection, followServer } from './stream.ts';
import { Roster, SignIn } from './welcome.tsx';

const connectionWords = { connecting: ['Connecting', 'quiet'], live: ['Live', 'good'], lost: ['Reconnecting', 'bad'] };

function OpenRun({ id }: { id: string }) {
  const run = useCell(runs).get(id);
  const { error } = useLoaded(() => loadRun(id), [useCell(token)]);
  return run ? <RunView run={run} /> : <Alert>{error}</Alert>;
}

function Console() {
  const signedIn = Boolean(useCell(token));
  const open = useCell(openRun);
  const [words, tone] = connectionWords[useCell(connection)];
  // The page is only hidden while signed out, so that what was typed outlives a restart of the server.
  return (
    <>
      {!signedIn && <SignIn />}
      <div class={open ? 'console with-run' : 'console'} hidden={!signedIn}>
        <header class="masthead">
          <h1>
            <a class="brand" href="#all">
              <img src="/icon.svg" alt="" width="24" height="24" /> routeslip
            </a>
          </h1>
          <span class={`badge ${tone}`} role="status">
            {words}
          </span>
        </header>
        <main>
          <Composer />
          {open ? <OpenRun key={open} id={open} /> : <Roster />}
        </main>
        <Sidebar />
        <footer class="keys hint">
          <span>
            <kbd>/</kbd> new task
          </span>
          <span>
            <kbd>j</kbd> <kbd>k</kbd> next, previous run
          </span>
        </footer>
      </div>
    </>
  );
}

followAddress();
followServer();
addEventListener('keydown', onShortcut);
render(<Console />, document.body);
