// The first release kept a map's trees without their records. It could erase and plant trees, but not move them.
import { loadContentsReader, type MapTree } from '../../../terrain/core';
import { MAX_PROPS, type Placement, type Prop } from '../placement';
import type { PlacedGround } from './tree-types';

export interface Linked {
  readonly placement: Placement;
  /** Whether its trees are no longer those of the map. */
  readonly wasEdited: boolean;
}

const keyOf = ({ kind, x, z }: Prop): string => `${kind} ${x} ${z}`;

/** Gives a level that was stored with its map the rest of that map's contents. Any other level gives nothing. */
export async function linkedToMap({ terrain, placement }: PlacedGround, name: string): Promise<Linked | undefined> {
  const { origin } = terrain;
  if (placement.map || origin?.kind !== 'w3e' || !origin.archive) return undefined;
  const { readStoredMap } = await loadContentsReader();
  const {
    trees = [],
    contents,
    hadTrees,
  } = readStoredMap({ name, bytes: origin.bytes }, { name, bytes: origin.archive });
  const unclaimed = new Map<string, MapTree[]>();
  for (const tree of trees.toReversed()) {
    if (!unclaimed.has(keyOf(tree))) unclaimed.set(keyOf(tree), []);
    unclaimed.get(keyOf(tree))!.push(tree);
  }
  const linked = placement.props.map((prop): Prop => ({ ...unclaimed.get(keyOf(prop))?.pop(), ...prop }));
  const left = [...unclaimed.values()].flat();
  // Trees that the level never had were not erased, so they join it now.
  const wereUnread = !hadTrees && left.length === trees.length;
  const props = wereUnread ? [...left, ...linked].slice(0, MAX_PROPS) : linked;
  return {
    placement: { ...placement, props, map: contents },
    wasEdited: (!wereUnread && left.length > 0) || linked.some(({ mapRecord }) => mapRecord === undefined),
  };
}
