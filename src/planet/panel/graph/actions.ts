// Edits of the graph. Each pins the layout as it is shown, so that nothing jumps when the wiring changes.
import { editWorld, planetOf, updatePlanetUi, type Gesture, type State, type Store } from '../../../store';
import { freshId, nodeOf, renamed, withNode, withoutNode, type Layout, type Planet, type PlanetNode } from '../../core';
import { attempt } from '../controls';
import { freeSpotNear, spotsOf, type Spot } from './layout';

export const spotsIn = ({ level }: State): Layout => spotsOf(level.world);

/** The selected node, unless it has been undone. */
export function selectedIn(state: State): { id: string; node: PlanetNode } | undefined {
  const id = state.ui.planet.nodeId;
  const node = id === null ? undefined : nodeOf(planetOf(state), id);
  return node && { id: id!, node };
}

export function selectNode(store: Store, nodeId: string | null): void {
  if (nodeId !== store.getState().ui.planet.nodeId) updatePlanetUi(store, { nodeId, pointIndex: 0 });
}

/** A refusal becomes a notice. */
export function editGraph(store: Store, change: (planet: Planet) => Planet, spots: Layout = {}): void {
  attempt(store, () => {
    const state = store.getState();
    const planet = change(planetOf(state));
    if (planet !== planetOf(state))
      editWorld(store, { planet, layout: spotsOf({ planet, layout: { ...spotsIn(state), ...spots } }) });
  });
}

export function moveBox(store: Store, id: string, [x, y]: Spot, gesture: Gesture): void {
  editWorld(store, { layout: { ...spotsIn(store.getState()), [id]: [Math.round(x), Math.round(y)] } }, gesture);
}

/** `wire` connects it in the same undo step. */
export function addNode(
  store: Store,
  stem: string,
  node: PlanetNode,
  near: Spot,
  wire: (planet: Planet, id: string) => Planet = (planet) => planet,
): void {
  const { world } = store.getState().level;
  const id = freshId(world.planet, stem);
  const [x, y] = freeSpotNear(world, near);
  editGraph(store, (planet) => wire(withNode(planet, id, node), id), { [id]: [Math.round(x), Math.round(y)] });
  selectNode(store, id);
}

export function cloneSelected(store: Store): void {
  const selected = selectedIn(store.getState());
  if (!selected) return;
  addNode(store, selected.id, selected.node, spotsIn(store.getState())[selected.id]!);
}

export function removeSelected(store: Store): void {
  const selected = selectedIn(store.getState());
  if (selected) editGraph(store, (planet) => withoutNode(planet, selected.id));
}

export function renameSelected(store: Store, newId: string): void {
  const selected = selectedIn(store.getState());
  if (!selected) return;
  editGraph(store, (planet) => renamed(planet, selected.id, newId), {
    [newId]: spotsIn(store.getState())[selected.id]!,
  });
  if (!selectedIn(store.getState())) selectNode(store, newId);
}
