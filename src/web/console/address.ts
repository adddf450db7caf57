/** What the page's fragment holds: the token of a sign-in link, or the run that is open. */
import { Cell } from './cell.ts';

const storageKey = 'routeslip.token';

/** Not a cookie, since a browser sends those to every port of the host. */
export const token = new Cell(localStorage.getItem(storageKey));
export const openRun = new Cell<string | null>(null);

export const linkTo = (id: string): string => `#run=${id}`;

export function show(id: string): void {
  location.hash = linkTo(id);
}

export function signIn(given: string): void {
  localStorage.setItem(storageKey, given);
  token.value = given;
}

export function signOut(refused: string | null): void {
  if (localStorage.getItem(storageKey) === refused) localStorage.removeItem(storageKey);
  token.value = localStorage.getItem(storageKey);
}

function readFragment(): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const given = fragment.get('token');
  if (given) {
    history.replaceState(null, '', openRun.value ? linkTo(openRun.value) : '/');
    signIn(given);
  } else openRun.value = fragment.get('run');
}

export function followAddress(): void {
  readFragment();
  addEventListener('hashchange', readFragment);
  // Signing in on one tab signs in the others.
  addEventListener('storage', () => {
    token.value = localStorage.getItem(storageKey);
  });
}
