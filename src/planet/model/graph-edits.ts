// Edits of the graph. Each pins the layout as it is shown, so that nothing jumps when the wiring changes.
import { InputError } from '../../common/errors';
import { notify, type Gesture, type State, type Store } from '../../store';
import { freshId, nodeOf, renamed, withNode, withoutNode, type Layout, type Planet, type PlanetNode } from '../core';
import { editLevelPlanet } from './edits';
import { freeSpotNear, spotsOf, type Spot } from './graph-layout';
import { documentOf, planetOf } from './state';
import { updatePlanetUi } from './ui-changes';
import { sentence } from './words';

export const spotsIn = ({ level }: State): Layout => spotsOf(documentOf(level.planet));

/** The selected node, unless it has been undone. */
export function selectedNodeIn(state: State): { id: string; node: PlanetNode } | undefined {
  const id = state.ui.planet.nodeId;
  if (id === null) return undefined;
  const node = nodeOf(planetOf(state), id);
  return node && { id, node };
}

export function selectNode(store: Store, nodeId: string | null): void {
  if (nodeId !== store.getState().ui.planet.nodeId) updatePlanetUi(store, { nodeId, pointIndex: 0 });
  if (store.getState().ui.planet.isPointChosen) updatePlanetUi(store, { isPointChosen: false });
}

/** `name` is that of the undo step. A refusal becomes a notice. */
export function editGraph(store: Store, name: string, change: (planet: Planet) => Planet, newSpots: Layout = {}): void {
  const state = store.getState();
  try {
    const planet = change(planetOf(state));
    if (planet === planetOf(state)) return;
    const layout = spotsOf({ planet, layout: { ...spotsIn(state), ...newSpots } });
    editLevelPlanet(store, name, { definition: planet, layout });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify(store, 'warning', sentence(error.message));
  }
}

export function moveBox(store: Store, id: string, [x, y]: Spot, gesture: Gesture): void {
  const layout: Layout = { ...spotsIn(store.getState()), [id]: [Math.round(x), Math.round(y)] };
  editLevelPlanet(store, 'Move node', { layout }, gesture);
}

/** Forgets where the nodes were dragged to, so that the editor arranges them all. */
export function arrangeNodes(store: Store): void {
  const { layout } = store.getState().level.planet;
  if (Object.keys(layout).length > 0) editLevelPlanet(store, 'Arrange nodes', { layout: {} });
}

/** `connect` wires it up in the same undo step. */
export function addNode(
  store: Store,
  stem: string,
  node: PlanetNode,
  near: Spot,
  connect: (planet: Planet, id: string) => Planet = (planet) => planet,
): void {
  const document = documentOf(store.getState().level.planet);
  const id = freshId(document.planet, stem);
  const [x, y] = freeSpotNear(document, near);
  editGraph(store, 'Add node', (planet) => connect(withNode(planet, id, node), id), {
    [id]: [Math.round(x), Math.round(y)],
  });
  selectNode(store, id);
}

export function cloneSelectedNode(store: Store): void {
  const selected = selectedNodeIn(store.getState());
  if (selected) addNode(store, selected.id, selected.node, spotsIn(store.getState())[selected.id]!);
}

export function deleteSelectedNode(store: Store): void {
  const selected = selectedNodeIn(store.getState());
  if (selected) editGraph(store, 'Delete node', (planet) => withoutNode(planet, selected.id));
}

export function renameSelectedNode(store: Store, newId: string): void {
  const selected = selectedNodeIn(store.getState());
  if (!selected) return;
  const spot = spotsIn(store.getState())[selected.id]!;
  editGraph(store, 'Rename node', (planet) => renamed(planet, selected.id, newId), { [newId]: spot });
  if (!selectedNodeIn(store.getState())) selectNode(store, newId);
}
