// What really stands on the level. Paths remove nothing from it, so a tree comes back when the road is moved away.
import { haveSameItems, memoByIdentity } from '../../common/memo';
import { coverOf, fenceLineOf, pathsOf, type Path, type Terrain } from '../../terrain/core';
import { PROP_KINDS, type Placement, type Prop } from './placement';

/** Trunks and rocks keep this far from a path's edge, and so stand behind its fence. */
const CLEARING_METERS = 2;

/** What the user has named, locked or lifted is meant to be there, as is any building or bridge. */
export function givesWay({ kind, name, isLocked, liftMeters, fixedMeters }: Prop): boolean {
  const isMeant = name !== undefined || isLocked || liftMeters || fixedMeters !== undefined;
  return !isMeant && PROP_KINDS.some((stock) => stock === kind);
}

const fencesOf = memoByIdentity((paths: readonly Path[]): readonly Prop[] =>
  paths
    .flatMap((path) => fenceLineOf(path, paths))
    .map((panel) => ({ ...panel, kind: 'fence', scale: 1, isTilted: true })),
);

const standingAmong = memoByIdentity((props: readonly Prop[]) => {
  // While a drag uncovers nothing new, the list stays the same one, and nothing that is built from it is built again.
  let latest = props;
  return memoByIdentity((paths: readonly Path[]) => {
    const isOnPath = coverOf(paths, CLEARING_METERS);
    const standing = props.filter((prop) => !(isOnPath(prop) && givesWay(prop))).concat(fencesOf(paths));
    if (!haveSameItems(standing, latest)) latest = standing;
    return latest;
  });
});

/** The level's props less the trees and rocks under its paths, and then the panels of its roads' fences. */
export function standingProps({
  terrain,
  placement,
}: {
  readonly terrain: Terrain;
  readonly placement: Placement;
}): readonly Prop[] {
  const paths = pathsOf(terrain);
  return paths.length === 0 ? placement.props : standingAmong(placement.props)(paths);
}

const setOf = memoByIdentity((props: readonly Prop[]) => new Set(props));

/** Tells whether one of the level's props stands, rather than lies under a path. */
export function standsOn(level: Parameters<typeof standingProps>[0]): (prop: Prop) => boolean {
  const standing = standingProps(level);
  return (prop) => standing === level.placement.props || !givesWay(prop) || setOf(standing).has(prop);
}
