// The panel of the selected node.
import type GUI from 'lil-gui';
import { watch, type State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { element } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { addRow, showWhile } from '../../../ui/panel';
import { describeNode, type Field, type NodeType, type Socket } from '../../core';
import {
  CLONE_NODE,
  DELETE_NODE,
  OUTPUTS_ID,
  PLANET_MODE_ID,
  renameSelectedNode,
  selectedNodeIn,
  showsGraph,
} from '../../model';
import { createPlanetPanel } from '../create-panel';
import { addField, bindField } from './fields';
import { addPairsEditor } from './pairs';

type Subject = NodeType | typeof OUTPUTS_ID;

const OUTPUTS_DESCRIPTION: { label: string; help: string; fields: Record<string, Field> } = {
  label: 'Outputs',
  help: 'Mountain Height is read at Surface Pos, and lifts the surface by so many metres. Altitude and Slope come from it, so only Colour can use them.',
  fields: {
    mountainHeight: {
      kind: 'number',
      label: 'Mountain Height',
      help: 'Metres above the radius.',
      unit: 'm',
      initial: 0,
      isInput: true,
    },
    colour: { kind: 'colour', label: 'Colour', help: "The ground's colour.", initial: '', isInput: true },
  },
};

function subjectIn(state: State): Subject | undefined {
  if (!showsGraph(state)) return undefined;
  return state.ui.planet.nodeId === OUTPUTS_ID ? OUTPUTS_ID : selectedNodeIn(state)?.node.type;
}

function addNameField(panel: GUI, context: PageContext): void {
  const { store } = context;
  const input = Object.assign(element('input'), {
    type: 'text',
    ariaLabel: 'Node name',
    title: 'The name that other nodes and the file know it by',
    autocomplete: 'off',
    spellcheck: false,
  });
  function show(): void {
    input.value = selectedNodeIn(store.getState())?.id ?? '';
  }
  input.addEventListener('change', () => {
    renameSelectedNode(store, input.value.trim());
    show();
  });
  input.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') show();
    if (key === 'Enter' || key === 'Escape') input.blur();
  });
  watch(store, (state) => selectedNodeIn(state)?.id, show);
  const clone = commandButton(context, CLONE_NODE, { label: 'Duplicate', isIconOnly: true });
  const remove = commandButton(context, DELETE_NODE, { label: 'Delete', isIconOnly: true });
  showWhile(store, (state) => selectedNodeIn(state) !== undefined, [addRow(panel, 'naming', input, clone, remove)]);
}

function addRowsOf(panel: GUI, context: PageContext, subject: Subject): void {
  const { store } = context;
  const { help, fields } = subject === OUTPUTS_ID ? OUTPUTS_DESCRIPTION : describeNode(subject);
  const folder = panel.addFolder(subject);
  folder.$title.hidden = true;
  addRow(folder, 'help', help);
  for (const [name, field] of Object.entries(fields)) {
    const socketIn = (state: State): Socket | undefined =>
      subjectIn(state) === subject ? { nodeId: selectedNodeIn(state)?.id ?? null, field: name } : undefined;
    const binding = bindField(store, field, socketIn);
    if (field.kind === 'points' || field.kind === 'stops')
      addPairsEditor(folder, context, binding, field.kind === 'stops');
    else addField(folder, store, field, binding);
  }
  showWhile(store, (state) => subjectIn(state) === subject, [folder.domElement]);
}

export function addInspector(context: PageContext): void {
  const { store } = context;
  const isShown = (state: State): boolean => subjectIn(state) !== undefined;
  const panel = createPlanetPanel(context, { title: 'Node', order: 90, opensIn: PLANET_MODE_ID, isShown });
  panel.domElement.classList.add('node-panel');
  const built = new Set<Subject>();
  addNameField(panel, context);
  watch(store, subjectIn, (subject) => {
    if (!subject) return;
    if (!built.has(subject)) addRowsOf(panel, context, subject);
    built.add(subject);
    panel.title((subject === OUTPUTS_ID ? OUTPUTS_DESCRIPTION : describeNode(subject)).label).open();
    panel.domElement.scrollIntoView({ block: 'nearest' });
  });
}
