// The controls that call any of the script's functions, with any arguments.
import { runCommand, watch } from '../../store';
import { commandButton } from '../../ui/command-button';
import { chooser, element } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { CALL_INS, rigOf, type Rig } from '../core';
import { CALL_FUNCTION, functionToCall, typeInFocus, updateBench } from '../model';

/** From the source, or else from the engine's call-in of that name. */
function parameterNamesOf({ program, lines }: Rig, functionName: string | undefined): readonly string[] {
  const index = program.functions.findIndex(({ name }) => name === functionName);
  const declared = lines?.localNames?.[index]?.slice(0, lines.parameterCounts?.[index]);
  return declared ?? CALL_INS.find(({ name }) => name === functionName)?.parameters ?? [];
}

export function callRow(context: PageContext): HTMLElement[] {
  const { store } = context;
  const functions = chooser('Function', (callName) => updateBench(store, { callName }));
  const argumentsField = Object.assign(element('input', 'text-field'), {
    type: 'text',
    ariaLabel: 'Arguments',
    autocomplete: 'off',
  });
  argumentsField.addEventListener('input', () => updateBench(store, { callArguments: argumentsField.value }));
  argumentsField.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') runCommand(context, CALL_FUNCTION);
  });

  function show(): void {
    const type = typeInFocus(store.getState());
    if (!type) return;
    const rig = rigOf(type);
    const chosen = functionToCall(store.getState());
    functions.show(
      rig.program.functions.map(({ name }) => [name, name]),
      chosen,
    );
    const kinds = rig.lua ? 'Numbers, rad(degrees)' : 'Whole numbers, <degrees>, [lengths]';
    argumentsField.title = `${kinds} or pieces, with commas between`;
    argumentsField.placeholder = parameterNamesOf(rig, chosen).join(', ') || 'no arguments';
  }
  watch(store, typeInFocus, show);
  watch(store, functionToCall, show);
  return [functions.root, argumentsField, commandButton(context, CALL_FUNCTION, { label: CALL_FUNCTION.label })];
}
