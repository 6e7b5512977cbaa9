import { FileCode, Play } from 'lucide';
import { runCommand, type Context } from '../../../store';
import { button, element } from '../../../ui/dom';
import { functionsThatSetLook, type Func, type Run } from '../../core';
import { hasScripts, runFunctionCommand, showFunctionCommand } from '../../model';
import type { Pane } from './pane';

const MAX_ROWS = 400;

/** `main` comes first, and then those that set fog or frustum. */
export function createFunctionList(context: Context): Pane {
  const { store } = context;
  const filter = Object.assign(element('input'), {
    type: 'text',
    placeholder: 'Find a function',
    ariaLabel: 'Find a function',
    title: 'Show only the functions that match',
  });
  const list = element('div', 'list');
  let shown: Pick<Run, 'program' | 'scripts'> | undefined;

  function rowOf(func: Func, setsLook: boolean): HTMLElement {
    const runs = runFunctionCommand(func);
    const shows = showFunctionCommand(func);
    const run = button({ label: func.name, help: runs.help, icon: Play, run: () => runCommand(context, runs) });
    run.ariaLabel = runs.label;
    if (setsLook) run.append(Object.assign(element('small', '', 'fog'), { title: 'It sets fog or frustum' }));
    const show = button({ ...shows, icon: FileCode, isIconOnly: true, run: () => runCommand(context, shows) });
    return element('div', '', run, show);
  }

  function fill(): void {
    const { program } = store.getState().sim.atmosphere;
    const lookSetters = functionsThatSetLook(program);
    const wanted = filter.value.trim().toLowerCase();
    const rank = ({ name }: Func): number => (name === 'main' ? 0 : lookSetters.has(name) ? 1 : 2);
    const found = [...program.functions.values()]
      .filter(({ name }) => name.toLowerCase().includes(wanted))
      .sort((a, b) => rank(a) - rank(b));
    const whenEmpty = hasScripts(store.getState())
      ? 'Functions are listed here once the scripts have no errors.'
      : "Drop an Oni level's folder here, and its functions are listed.";
    const none = program.functions.size > 0 ? 'No function has that in its name.' : whenEmpty;
    const footnote = found.length === 0 ? none : found.length > MAX_ROWS ? 'Type to find the rest.' : '';
    list.replaceChildren(
      ...found.slice(0, MAX_ROWS).map((func) => rowOf(func, lookSetters.has(func.name))),
      element('p', 'muted', footnote),
    );
    filter.hidden = program.functions.size === 0;
  }
  filter.addEventListener('input', fill);

  return {
    root: element('div', 'pane functions', filter, list),
    show({ sim }) {
      const { program, scripts } = sim.atmosphere;
      if (shown?.program === program && shown.scripts.length === scripts.length) return;
      shown = { program, scripts };
      fill();
    },
  };
}
