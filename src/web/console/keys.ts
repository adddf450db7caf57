/** Keys that move about the page. No single key answers a run: a stray one must not start anything. */

function openNeighbour(by: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>('nav a')];
  const link = links[links.findIndex(({ ariaCurrent }) => ariaCurrent === 'true') + by];
  link?.focus();
  link?.click();
}

const shortcuts = new Map([
  ['/', () => document.getElementById('composer')?.focus()],
  ['j', () => openNeighbour(1)],
  ['k', () => openNeighbour(-1)],
]);

export function onShortcut(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest('dialog')) return;
  if (target.matches('textarea, input:not([type=radio])')) {
    if (event.key === 'Escape') target.blur();
    return;
  }
  const shortcut = shortcuts.get(event.key);
  if (shortcut) event.preventDefault();
  shortcut?.();
}
