import { FileCode, Play } from 'lucide';
import { callFunction, restartScripts, type Store } from '../../../store';
import { button, element } from '../../../ui/dom';
import { functionsThatTouchLook, signatureOf, type Func, type Program, type Span } from '../../core';
import type { Pane } from './pane';

const MAX_ROWS = 400;

/** `main` comes first, and then those that touch fog or frustum. */
export function createFunctionList(store: Store, reveal: (at: Span) => void): Pane {
  const filter = Object.assign(element('input'), {
    type: 'text',
    placeholder: 'Find a function',
    ariaLabel: 'Find a function',
    title: 'Show only the functions that match',
  });
  const list = element('div', 'list');
  let shown: Program | undefined;

  function rowOf({ name, parameters, at }: Func, touchesLook: boolean): HTMLElement {
    const isMain = name === 'main';
    const help = isMain ? 'Start the level again' : `Run ${signatureOf(name, parameters)}`;
    const run = button({
      label: name,
      help,
      icon: Play,
      run: () => (isMain ? restartScripts(store) : callFunction(store, name)),
    });
    run.ariaLabel = `Run ${name}`;
    if (touchesLook) run.append(Object.assign(element('small', '', 'fog'), { title: 'It sets fog or frustum' }));
    return element(
      'div',
      '',
      run,
      button({
        label: `Show ${name}`,
        help: `${at.file}, line ${at.line}`,
        icon: FileCode,
        isIconOnly: true,
        run: () => reveal(at),
      }),
    );
  }

  function fill(): void {
    const { program } = store.getState().sim.run;
    const touching = functionsThatTouchLook(program);
    const wanted = filter.value.trim().toLowerCase();
    const rank = ({ name }: Func): number => (name === 'main' ? 0 : touching.has(name) ? 1 : 2);
    const found = [...program.functions.values()]
      .filter(({ name }) => name.toLowerCase().includes(wanted))
      .sort((a, b) => rank(a) - rank(b));
    const none =
      program.functions.size > 0
        ? 'No function has that in its name.'
        : "Drop an Oni level's folder here, and its functions are listed.";
    const remark = found.length === 0 ? none : found.length > MAX_ROWS ? 'Type to find the rest.' : '';
    list.replaceChildren(
      ...found.slice(0, MAX_ROWS).map((func) => rowOf(func, touching.has(func.name))),
      element('p', 'muted', remark),
    );
    filter.hidden = program.functions.size === 0;
  }
  filter.addEventListener('input', fill);

  return {
    root: element('div', 'pane functions', filter, list),
    show({ sim }) {
      if (shown !== (shown = sim.run.program)) fill();
    },
  };
}
