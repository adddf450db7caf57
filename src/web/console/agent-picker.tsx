import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { oneLine } from '../../support/text.ts';
import type { Listing } from '../schemas.ts';
import { get } from './api.ts';
import { useLoaded } from './hooks.ts';
import { Alert, Icon } from './parts.tsx';

const agentsShown = 50;

export interface Picking {
  title: string;
  /** What follows from the pick. */
  effect?: string;
  onPick(agent: string): void;
}

/** A dialog that finds one agent among thousands: type, move with the arrows, Enter. */
export function AgentPicker({ title, effect, onPick, onClose }: Picking & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [words, setWords] = useState('');
  const [active, setActive] = useState(0);
  const { value: listing, error } = useLoaded(() => get<Listing>('agents'), []);
  const wanted = words.trim().toLowerCase();
  const holding = (key: 'name' | 'description') =>
    listing?.agents.filter((agent) => agent[key].toLowerCase().includes(wanted)) ?? [];
  const matches = [...new Set([...holding('name'), ...holding('description')])];
  const shown = matches.slice(0, agentsShown);

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(
    () => void document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }),
    [active],
  );

  function pick(agent?: string) {
    if (agent === undefined) return;
    dialog.current?.close();
    onPick(agent);
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) setActive((active + move + shown.length) % Math.max(shown.length, 1));
    else if (event.key === 'Enter' && !event.isComposing) pick(shown[active]?.name);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <dialog ref={dialog} class="picker" aria-labelledby={`${id}-title`} onClose={onClose}>
      <header>
        <h2 id={`${id}-title`}>{title}</h2>
        <button type="button" class="tool" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="cross" />
        </button>
      </header>
      {effect && <p class="hint">{effect}</p>}
      <input
        autofocus
        role="combobox"
        aria-label="Find an agent"
        aria-expanded="true"
        aria-controls={id}
        aria-activedescendant={`${id}-${active}`}
        placeholder="Find an agent"
        value={words}
        onInput={({ currentTarget }) => {
          setWords(currentTarget.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <Alert>{error}</Alert>
      <div id={id} role="listbox" aria-label="Agents">
        {shown.map(({ name, description }, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={() => pick(name)}
          >
            <span class="agent">{name}</span>
            <span class="hint">{oneLine(description, 140)}</span>
          </button>
        ))}
      </div>
      {listing && matches.length === 0 && <p class="hint">No agent has those words.</p>}
      {matches.length > shown.length && <p class="hint">{matches.length - shown.length} more. Type to narrow them.</p>}
    </dialog>
  );
}
