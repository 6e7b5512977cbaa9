import type { Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { sizeOfMarker, type MapContents } from '../../../terrain/core';

/** A bridge, or another destructable that lifts flyers and is no tree. Its footprint lies along the axes. */
export interface MapObstacle extends Place {
  readonly name: string;
  readonly widthMeters: number;
  readonly depthMeters: number;
  readonly flyOverUnits: number;
}

/** Undefined if the map has none. */
export const mapObstaclesOf = memoByIdentity(({ markerTypes, markers }: MapContents): MapObstacle[] | undefined => {
  const obstacles = markers.flatMap((marker) => {
    const type = markerTypes[marker.type]!;
    const { name, flyOverUnits } = type;
    const size = sizeOfMarker(type, marker);
    return flyOverUnits && size ? [{ name, x: marker.x, z: marker.z, ...size, flyOverUnits }] : [];
  });
  return obstacles.length > 0 ? obstacles : undefined;
});
