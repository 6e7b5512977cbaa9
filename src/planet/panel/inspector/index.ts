// The panel of the selected node.
import type GUI from 'lil-gui';
import { Copy, Trash2 } from 'lucide';
import { watch, type State, type Store } from '../../../store';
import { button, element } from '../../../ui/dom';
import { addRow, showWhile } from '../../../ui/panel';
import { describeNode, type Field, type NodeType, type Socket } from '../../core';
import { createPlanetPanel } from '../controls';
import { showsGraph } from '../graph';
import { cloneSelected, removeSelected, renameSelected, selectedIn } from '../graph/actions';
import { OUTPUTS_ID } from '../graph/layout';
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
  return state.ui.planet.nodeId === OUTPUTS_ID ? OUTPUTS_ID : selectedIn(state)?.node.type;
}

function addNameField(panel: GUI, store: Store): void {
  const input = Object.assign(element('input'), {
    type: 'text',
    ariaLabel: 'Node name',
    title: 'The name that other nodes and the file know it by',
    autocomplete: 'off',
    spellcheck: false,
  });
  const show = (): void => void (input.value = selectedIn(store.getState())?.id ?? '');
  input.addEventListener('change', () => {
    renameSelected(store, input.value.trim());
    show();
  });
  input.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') show();
    if (key === 'Enter' || key === 'Escape') input.blur();
  });
  watch(store, (state) => selectedIn(state)?.id, show);
  const clone = button({
    label: 'Clone',
    help: 'Add a copy with the same settings and inputs. Also Ctrl+D.',
    icon: Copy,
    isIconOnly: true,
    run: () => cloneSelected(store),
  });
  const remove = button({
    label: 'Delete',
    help: 'Delete this node. Also Delete.',
    icon: Trash2,
    isIconOnly: true,
    run: () => removeSelected(store),
  });
  showWhile(store, (state) => selectedIn(state) !== undefined, [addRow(panel, 'naming', input, clone, remove)]);
}

function addRowsOf(panel: GUI, store: Store, subject: Subject): void {
  const { help, fields } = subject === OUTPUTS_ID ? OUTPUTS_DESCRIPTION : describeNode(subject);
  const folder = panel.addFolder(subject);
  folder.$title.hidden = true;
  addRow(folder, 'help', help);
  for (const [name, field] of Object.entries(fields)) {
    const socketIn = (state: State): Socket | undefined =>
      subjectIn(state) === subject ? { nodeId: selectedIn(state)?.id ?? null, field: name } : undefined;
    const binding = bindField(store, field, socketIn);
    if (field.kind === 'points' || field.kind === 'stops')
      addPairsEditor(folder, store, binding, field.kind === 'stops');
    else addField(folder, store, field, binding);
  }
  showWhile(store, (state) => subjectIn(state) === subject, [folder.domElement]);
}

export function addInspector(store: Store): void {
  const panel = createPlanetPanel(store, 'Node', (state) => subjectIn(state) !== undefined);
  panel.domElement.classList.add('node-panel');
  const built = new Set<Subject>();
  addNameField(panel, store);
  watch(store, subjectIn, (subject) => {
    if (!subject) return;
    if (!built.has(subject)) addRowsOf(panel, store, subject);
    built.add(subject);
    panel.title((subject === OUTPUTS_ID ? OUTPUTS_DESCRIPTION : describeNode(subject)).label).open();
    panel.domElement.scrollIntoView({ block: 'nearest' });
  });
}
