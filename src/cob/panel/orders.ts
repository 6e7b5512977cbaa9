// The controls that tell the unit on the workbench what to do.
import { InputError } from '../../common/errors';
import { giveOrder, notify, targetAtHand, toggleJob, unitInFocus, watch, type State, type Store } from '../../store';
import { button, chooser, element } from '../../ui/dom';
import { toggleButton } from '../../ui/toggle-button';
import { CALL_INS, parseArguments, rigOf, VALUE, type Job, type UnitSim } from '../core';

export function orderButtons(store: Store): HTMLElement[] {
  const holds =
    (test: (unit: UnitSim) => unknown) =>
    ({ sim }: State): boolean =>
      Boolean(sim.take && test(sim.take.sim));
  function switching(
    kind: 'patrol' | 'walk' | 'activate',
    label: string,
    help: string,
    test: (unit: UnitSim) => unknown,
  ): HTMLButtonElement {
    return toggleButton(store, holds(test), {
      label,
      help,
      run: () => giveOrder(store, { kind, isOn: !holds(test)(store.getState()) }),
    });
  }
  const job = (kind: Job['kind'], label: string, help: string): HTMLButtonElement =>
    toggleButton(
      store,
      holds((unit) => unit.job?.kind === kind && !unit.patrols),
      { label, help, run: () => toggleJob(store, kind) },
    );
  function hit(): void {
    const state = store.getState();
    if (state.sim.take) giveOrder(store, { kind: 'hit', from: targetAtHand(state, state.sim.take) });
  }
  const whileAlive = [
    switching('patrol', 'Patrol', 'Walk, halt and fire in turn. Any other order takes over.', (unit) => unit.patrols),
    switching('walk', 'Walk', 'Along its route: StartMoving and StopMoving', (unit) => unit.isMoving && !unit.patrols),
    job('attack', 'Attack', 'Aim and fire at the target. Click the ground to put that, and drag it.'),
    switching('activate', 'Activate', 'Activate and Deactivate', (unit) => unit.machine.unitValues[VALUE.ACTIVATION]),
    job('work', 'Construct', 'Work as a builder on the target: StartBuilding and StopBuilding'),
    button({ label: 'Hit', help: 'Take a fifth of its health, from the side of the target: HitByWeapon', run: hit }),
    button({
      label: 'Kill',
      help: 'Killed, with the severity below',
      run: () => giveOrder(store, { kind: 'kill', severity: store.getState().ui.bench.severity }),
    }),
  ];
  const cannotWalk = holds((unit) => unit.unit.elmosPerSecond === 0);
  for (const made of whileAlive)
    watch(
      store,
      (state) => holds((unit) => unit.death)(state) || (made.ariaLabel === 'Walk' && cannotWalk(state)),
      (isBarred) => (made.disabled = isBarred),
    );
  return [
    ...whileAlive,
    button({
      label: 'Build anew',
      help: 'Create it again, unbuilt, and build it in 100 frames',
      run: () => giveOrder(store, { kind: 'build' }),
    }),
  ];
}

/** Any function, with any arguments. */
export function callRow(store: Store): HTMLElement[] {
  const values = Object.assign(element('input'), {
    type: 'text',
    ariaLabel: 'Arguments',
    autocomplete: 'off',
    title: 'Whole numbers, <degrees>, [lengths] or pieces, with commas between',
  });
  const names = chooser('Function', showParameters);
  function showParameters(): void {
    const type = unitInFocus(store.getState())?.unit.type;
    if (!type) return;
    const { program, lines } = rigOf(type);
    names.show(program.functions.map(({ name }) => [name, name]));
    const index = names.root.selectedIndex;
    const parameters =
      lines?.localNames?.[index]?.slice(0, lines.parameterCounts?.[index]) ??
      CALL_INS.find(({ name }) => name === names.root.value)?.parameters;
    values.placeholder = parameters?.join(', ') || 'no arguments';
    call.disabled = program.functions.length === 0;
  }
  function run(): void {
    const type = unitInFocus(store.getState())?.unit.type;
    try {
      if (type) giveOrder(store, { kind: 'call', name: names.root.value, args: parseArguments(type, values.value) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notify(store, 'warning', error.message);
    }
  }
  const call = button({ label: 'Call', help: 'Call it now. What it returns is in the log.', run });
  values.addEventListener('keydown', ({ key }) => key === 'Enter' && run());
  watch(store, (state) => unitInFocus(state)?.unit.type, showParameters);
  return [names.root, values, call];
}
