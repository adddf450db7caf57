/** What the page shows when no run is open. */
import { oneLine, plural } from '../../support/text.ts';
import type { Listing } from '../schemas.ts';
import { signIn, token } from './address.ts';
import { get } from './api.ts';
import { useCell } from './cell.ts';
import { useLoaded } from './hooks.ts';
import { Alert } from './parts.tsx';

const agentsShown = 24;

export function Roster() {
  const { value: listing, error } = useLoaded(() => get<Listing>('agents'), [useCell(token)]);
  if (!listing) return <Alert>{error}</Alert>;
  const { agents, problems } = listing;
  return (
    <section class="roster">
      <h2>{plural(agents.length, 'agent')} can take work here</h2>
      <ul>
        {agents.slice(0, agentsShown).map(({ name, description }) => (
          <li key={name} class="card">
            <h3 class="agent">{name}</h3>
            <p class="hint">{oneLine(description, 140)}</p>
          </li>
        ))}
      </ul>
      {agents.length > agentsShown && <p class="hint">And {agents.length - agentsShown} more.</p>}
      {problems.length > 0 && (
        <p class="notice waiting">
          {plural(problems.length, 'file')} could not be loaded. "routeslip doctor" says why.
        </p>
      )}
    </section>
  );
}

export function SignIn() {
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const pasted = String(new FormData(event.target as HTMLFormElement).get('token'));
    signIn(pasted.trim().split('#token=').at(-1) ?? '');
  }
  return (
    <main class="sign-in">
      <form class="card" onSubmit={onSubmit}>
        <img src="/icon.svg" alt="" width="40" height="40" />
        <h1>Sign in to routeslip</h1>
        <p class="hint">
          Open the link that <code>routeslip serve</code> printed, or paste it here. Each start of the server makes a
          new one.
        </p>
        <input
          name="token"
          type="password"
          autocomplete="off"
          required
          aria-label="Link or token"
          placeholder="Link or token"
        />
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
